import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.MissingNode;
import org.apache.flink.util.Collector;

/** Makes events of Kafka's records, from the fields that the lab read them by. Other fields play no part. */
final class KafkaRecords implements Serializable {
    /** By stream. */
    static final List<KafkaRecords> STREAMS = List.of(
            @KAFKA@);
    private static final ObjectMapper JSON = new ObjectMapper();

    private final String time;
    private final BigDecimal millisPerUnit;
    private final String pattern;
    private final String zone;
    private final String key;
    private final String value;

    /** Fields are JSON pointers into the payload. With none, the time and the key are the record's own, and the value is 0. */
    KafkaRecords(String time, String millisPerUnit, String pattern, String zone, String key, String value) {
        this.time = time;
        this.millisPerUnit = new BigDecimal(millisPerUnit);
        this.pattern = pattern;
        this.zone = zone;
        this.key = key;
        this.value = value;
    }

    /** As in the lab, a tombstone or a payload that is no JSON gives no event if its time or key should be in there. */
    void deserialize(byte[] recordKey, byte[] payload, long recordTime, Collector<WatermarkJob.Event> out) throws IOException {
        String text = payload == null ? "" : new String(payload, StandardCharsets.UTF_8).strip();
        if (!text.startsWith("{") && (time != null || key != null)) return;
        JsonNode fields = text.startsWith("{") ? JSON.readTree(text) : MissingNode.getInstance();
        var event = new WatermarkJob.Event();
        event.key = key != null ? fields.at(key).asText("") : recordKey == null ? "" : new String(recordKey, StandardCharsets.UTF_8);
        event.timestamp = time != null ? millisOf(fields.at(time).asText().strip()) : recordTime;
        event.value = value != null ? fields.at(value).asDouble(0) : 0;
        out.collect(event);
    }

    private long millisOf(String text) {
        if (pattern == null && text.matches("-?[\\d.]+(E\\d+)?")) return new BigDecimal(text).multiply(millisPerUnit).setScale(0, RoundingMode.FLOOR).longValueExact();
        DateTimeFormatter format = pattern != null ? DateTimeFormatter.ofPattern(pattern) : DateTimeFormatter.ISO_DATE_TIME;
        return format.withZone(ZoneId.of(zone)).parse(pattern != null ? text : text.replace(' ', 'T'), Instant::from).toEpochMilli();
    }
}
