import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.eventtime.IndexedCombinedWatermarkStatus;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.runtime.metrics.groups.UnregisteredMetricGroups;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.operators.source.TimestampsAndWatermarks;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.io.PushingAsyncDataInput.DataOutput;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.StatusWatermarkValve;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/** The scenario's source subtasks, made of Flink's per-split watermark logic and joined by Flink's valve. */
@SuppressWarnings("unchecked")
final class ReplayReaders {
    private interface Receiver {
        void accept(Object element) throws Exception;
    }

    private final Recording recording;
    private final ScenarioClock clock;
    private final Output<StreamRecord<WatermarkJob.Event>> output;
    private final List<TimestampsAndWatermarks<WatermarkJob.Event>> readers = new ArrayList<>();
    private final List<Receiver> channels = new ArrayList<>();
    /** By stream and partition. */
    private final List<SourceOutput<WatermarkJob.Event>[]> partitions = new ArrayList<>();

    ReplayReaders(Recording recording, ScenarioClock clock, Output<StreamRecord<WatermarkJob.Event>> output) {
        this.recording = recording;
        this.clock = clock;
        this.output = output;
        int streams = recording.streams.size();
        if (recording.connect) {
            var both = IndexedCombinedWatermarkStatus.forInputsCount(2);
            for (int stream = 0; stream < 2; stream++) addValve(recording.readers(stream), inputOf(both, stream));
        } else {
            int all = 0;
            for (int stream = 0; stream < streams; stream++) all += recording.readers(stream);
            addValve(all, element -> {
                if (element instanceof Watermark) output.emitWatermark((Watermark) element);
            });
        }
        for (int stream = 0; stream < streams; stream++) {
            partitions.add(new SourceOutput[recording.partitions(stream)]);
            for (int reader = 0; reader < recording.readers(stream); reader++) addReader(stream, reader);
        }
    }

    void read(Recording.Row row) {
        // An assigner after the source swallows the source's own watermarks.
        if (row.isEvent() || isPerPartition(row.stream)) row.sendTo(partitions.get(row.stream)[row.partition]);
    }

    void tick() {
        for (var reader : readers) reader.emitImmediateWatermark(clock.now());
    }

    void finish() throws Exception {
        for (Receiver channel : channels) {
            channel.accept(WatermarkStatus.ACTIVE);
            channel.accept(Watermark.MAX_WATERMARK);
        }
    }

    private boolean isPerPartition(int stream) {
        return recording.streams.get(stream).get("placement").asText().equals("source");
    }

    private void addReader(int stream, int index) {
        WatermarkStrategy<WatermarkJob.Event> strategy = WatermarkJob.strategies().get(stream);
        if (recording.ingestionTime) strategy = strategy.withTimestampAssigner((event, previous) -> clock.now());
        var reader = TimestampsAndWatermarks.createProgressiveEventTimeLogic(strategy, new UnregisteredMetricsGroup(),
                clock, 0, clock, clock, UnregisteredMetricGroups.createUnregisteredTaskMetricGroup().getIOMetricGroup());
        ReaderOutput<WatermarkJob.Event> main = reader.createMainOutput(
                forwarding(DataOutput.class, channels.get(readers.size())),
                forwarding(TimestampsAndWatermarks.WatermarkUpdateListener.class, ignored -> {}));
        readers.add(reader);
        // The main output has one generator for all it is given, as assignTimestampsAndWatermarks does.
        for (int partition = index; partition < recording.partitions(stream); partition += recording.readers(stream)) {
            partitions.get(stream)[partition] = isPerPartition(stream) ? main.createOutputForSplit("" + partition) : main;
        }
    }

    private void addValve(int channelCount, Receiver next) {
        var valve = new StatusWatermarkValve(channelCount);
        DataOutput<?> after = forwarding(DataOutput.class, next);
        for (int index = 0; index < channelCount; index++) {
            int channel = index;
            channels.add(element -> {
                if (element instanceof Watermark) valve.inputWatermark((Watermark) element, channel, after);
                else if (element instanceof WatermarkStatus) valve.inputWatermarkStatus((WatermarkStatus) element, channel, after);
                else output.collect((StreamRecord<WatermarkJob.Event>) element);
            });
        }
    }

    /** One input of a two-input operator. */
    private Receiver inputOf(IndexedCombinedWatermarkStatus both, int input) {
        return element -> {
            boolean rose = element instanceof Watermark
                    ? both.updateWatermark(input, ((Watermark) element).getTimestamp())
                    : both.updateStatus(input, ((WatermarkStatus) element).isIdle());
            if (rose) output.emitWatermark(new Watermark(both.getCombinedWatermark()));
        };
    }

    /** Hands on the argument of every call. A proxy, because these interfaces differ between Flink's versions. */
    private static <T> T forwarding(Class<T> type, Receiver receiver) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, args) -> {
            receiver.accept(args[0]);
            return null;
        }));
    }
}
