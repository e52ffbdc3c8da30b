import java.nio.charset.StandardCharsets;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** Prints results as the lines of a Watermark Lab trace. Flink's print() would put a subtask's number before each. */
final class TraceLines {
    static boolean print(WatermarkJob.Result result, Integer stage, long transit) {
        ObjectNode line = lineOf(stage).put("at", result.at - transit);
        if (result.count == 0) return write(line.put("type", "timer").put("key", result.key).put("time", result.start));
        line.put("type", "fire").put("key", result.key).put("start", result.start).put("end", result.end);
        return write(putNumber(line.put("count", result.count), "sum", result.sum));
    }

    static boolean printLate(WatermarkJob.Event event, Integer stage) {
        ObjectNode line = lineOf(stage).put("type", "late").put("key", event.key);
        return write(putNumber(line.put("ts", event.timestamp), "value", event.value));
    }

    private static ObjectNode lineOf(Integer stage) {
        ObjectNode line = JsonNodeFactory.instance.objectNode();
        return stage == null ? line : line.put("stage", stage);
    }

    private static ObjectNode putNumber(ObjectNode line, String name, double value) {
        if (!Double.isFinite(value)) return line.putNull(name);
        return value == Math.rint(value) && Math.abs(value) < 1e15 ? line.put(name, (long) value) : line.put(name, value);
    }

    private static boolean write(ObjectNode line) {
        // One write keeps the lines of parallel subtasks whole, and bytes keep keys whole in any locale.
        byte[] bytes = (line + "\n").getBytes(StandardCharsets.UTF_8);
        System.out.write(bytes, 0, bytes.length);
        return true;
    }
}
