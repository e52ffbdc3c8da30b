import java.nio.charset.StandardCharsets;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** Prints results as the lines of a Watermark Lab trace. Flink's print() would put a subtask's number before each. */
final class TraceLines {
    static <T> void print(DataStream<T> results, MapFunction<T, Boolean> printer) {
        results.map(printer, Types.BOOLEAN).sinkTo(new DiscardingSink<>());
    }

    static boolean fire(Integer stage, String key, long start, long end, long count, double sum) {
        return write(putNumber(resultOf(stage, "fire", key).put("start", start).put("end", end).put("count", count), "sum", sum));
    }

    static boolean timer(Integer stage, String key, long time) {
        return write(resultOf(stage, "timer", key).put("time", time));
    }

    static boolean join(Integer stage, String key, long time, long left, Long right) {
        return write(resultOf(stage, "join", key).put("ts", time).put("left", left).put("right", right));
    }

    static boolean late(Integer stage, WatermarkJob.Event event) {
        ObjectNode line = lineOf(stage).put("type", "late").put("key", event.key);
        return write(putNumber(line.put("ts", event.timestamp), "value", event.value));
    }

    private static ObjectNode resultOf(Integer stage, String type, String key) {
        ScenarioClock clock = ScenarioClock.OF_TASK.get();
        return lineOf(stage).put("at", clock != null ? clock.now() : System.currentTimeMillis()).put("type", type).put("key", key);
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
