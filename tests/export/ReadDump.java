import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;

/** Gives each record of a kcat dump to an exported project's KafkaRecords, and prints the events: {@code ReadDump FILE}. */
public final class ReadDump {
    public static void main(String[] args) throws Exception {
        var events = new ArrayList<WatermarkJob.Event>();
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            JsonNode record = new ObjectMapper().readTree(line);
            KafkaRecords.STREAMS.get(0).deserialize(bytes(record.get("key")), bytes(record.get("payload")), record.get("ts").asLong(), new ListCollector<>(events));
        }
        for (var event : events) TraceLines.late(null, event);
    }

    private static byte[] bytes(JsonNode text) {
        return text.isNull() ? null : text.asText().getBytes(StandardCharsets.UTF_8);
    }
}
