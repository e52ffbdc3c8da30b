import java.util.TreeSet;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Plays the scenario through WatermarkJob's strategies and stages, in one task and on the scenario's clock.
 * Flink's own classes do the work. Only the clock is replaced, so that there are no races and no waiting.
 */
final class Replay {
    static DataStream<WatermarkJob.Event> events(StreamExecutionEnvironment env) {
        WatermarkJob.configure(env);
        env.configure(new Configuration().set(PipelineOptions.OPERATOR_CHAINING, true));
        env.setParallelism(1);
        return env.fromSequence(0, 0).transform("replay", TypeInformation.of(WatermarkJob.Event.class), new Player());
    }

    @SuppressWarnings("unchecked")
    static SingleOutputStreamOperator<WatermarkJob.Result> stage(int index, DataStream<WatermarkJob.Event> events) {
        // The job builds its operator in an environment that never runs, and we take it from there.
        var keyed = (OneInputTransformation<WatermarkJob.Event, WatermarkJob.Result>) WatermarkJob.stages().get(index)
                .apply(new StreamExecutionEnvironment().fromData(new WatermarkJob.Event())).getTransformation();
        var keys = (KeySelector<WatermarkJob.Event, String>) keyed.getStateKeySelector();
        return DataStreamUtils.reinterpretAsKeyedStream(events, keys, Types.STRING)
                .transform(keyed.getName(), keyed.getOutputType(), new OnScenarioClock<>(keyed.getOperatorFactory()));
    }

    /** Within a millisecond: the tick, then processing-time timers, then the records. */
    private static final class Player extends AbstractStreamOperator<WatermarkJob.Event>
            implements OneInputStreamOperator<Long, WatermarkJob.Event> {
        private transient ScenarioClock clock;
        private transient ReplayReaders readers;
        private transient Ticks ticks;

        @Override
        public void processElement(StreamRecord<Long> go) throws Exception {
            var recording = new Recording();
            clock = ScenarioClock.OF_TASK.get();
            clock.begin(recording);
            readers = new ReplayReaders(recording, clock, output);
            ticks = new Ticks(recording, getExecutionConfig().getAutoWatermarkInterval());
            for (Recording.Row row; (row = recording.next()) != null; ) {
                advanceTo(row.at);
                readers.read(row);
                ticks.wakeAt(row.at);
            }
            advanceTo(recording.until);
            if (recording.finish) readers.finish();
        }

        private void advanceTo(long time) throws Exception {
            while (ticks.next() <= time) {
                clock.moveTo(ticks.take());
                readers.tick();
            }
            clock.runTimersUpTo(time);
            clock.moveTo(time);
        }

        /** Flink's final watermark stops here: only the scenario's `finish` sends one. */
        @Override
        public void processWatermark(Watermark end) {}
    }

    /** Every tick, but deep in a silence only those at which an idleness timeout can end. No other changes anything. */
    private static final class Ticks {
        private static final int KEPT_AFTER_A_RECORD = 1000;

        private final Recording recording;
        private final long interval;
        private final TreeSet<Long> timeouts = new TreeSet<>();
        private long next = Long.MAX_VALUE;
        private int left;

        Ticks(Recording recording, long interval) {
            this.recording = recording;
            this.interval = interval;
            wakeAt(recording.start);
        }

        void wakeAt(long time) {
            if (interval == 0 || left == KEPT_AFTER_A_RECORD) return;
            next = after(time);
            left = KEPT_AFTER_A_RECORD;
            for (var stream : recording.streams) {
                // The stopwatch starts on the first or second tick from now.
                long first = after(next + stream.get("strategy").path("idleness").asLong(0));
                for (int later = 0; later < 2 && first <= recording.until; later++) timeouts.add(first + later * interval);
            }
        }

        long next() {
            return next;
        }

        long take() {
            long tick = next;
            timeouts.headSet(tick, true).clear();
            left = Math.max(0, left - 1);
            next = left > 0 ? tick + interval : timeouts.isEmpty() ? Long.MAX_VALUE : timeouts.first();
            return tick;
        }

        private long after(long time) {
            long phase = Math.floorMod(time, interval) - Math.floorMod(recording.start, interval);
            return time + interval - Math.floorMod(phase, interval);
        }
    }

    private static final class OnScenarioClock<I, O> extends AbstractStreamOperatorFactory<O>
            implements OneInputStreamOperatorFactory<I, O> {
        private final AbstractStreamOperatorFactory<O> operator;

        OnScenarioClock(StreamOperatorFactory<O> operator) {
            this.operator = (AbstractStreamOperatorFactory<O>) operator;
            setChainingStrategy(ChainingStrategy.ALWAYS);
        }

        @Override
        public <T extends StreamOperator<O>> T createStreamOperator(StreamOperatorParameters<O> task) {
            ScenarioClock clock = ScenarioClock.OF_TASK.get();
            operator.setProcessingTimeService(clock);
            operator.setMailboxExecutor(task.getMailboxExecutor());
            return operator.createStreamOperator(new StreamOperatorParameters<>(task.getContainingTask(), task.getStreamConfig(),
                    task.getOutput(), () -> clock, task.getOperatorEventDispatcher(), task.getMailboxExecutor()));
        }

        @Override
        @SuppressWarnings("rawtypes")
        public Class<? extends StreamOperator> getStreamOperatorClass(ClassLoader loader) {
            return operator.getStreamOperatorClass(loader);
        }
    }
}
