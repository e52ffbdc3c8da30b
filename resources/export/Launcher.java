import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;

/** Reads the arguments, chooses the job's sources, and runs it. */
final class Launcher {
    private static final String USAGE =
            "Usage: WatermarkJob [--wall-clock | (--file PATH | --socket HOST:PORT)... [--parallelism N]]";

    private final Recording recording = new Recording();
    private final List<Source<WatermarkJob.Event, ?, ?>> sources = new ArrayList<>();
    private boolean wallClock;
    private boolean hasOwnInput;
    /** 0 keeps the scenario's. */
    private int parallelism;

    static void run(String[] args) throws Exception {
        var env = StreamExecutionEnvironment.getExecutionEnvironment();
        var launcher = new Launcher();
        try {
            launcher.parse(args);
        } catch (IllegalArgumentException error) {
            // On a cluster this process may be the job manager, which must live.
            if (!(env instanceof LocalStreamEnvironment)) throw error;
            System.err.println(error.getMessage() + "\n" + USAGE);
            System.exit(2);
        }
        env.setRuntimeMode(RuntimeExecutionMode.STREAMING);
        if (args.length == 0) {
            Replay.addTo(env);
        } else {
            launcher.define(env);
        }
        try {
            env.execute("WatermarkJob");
        } catch (Exception error) {
            if (ExceptionUtils.findThrowableWithMessage(error, WallClockFeed.STOPPED).isEmpty()) throw error;
        }
    }

    /** Gives a job whose sources only name their streams, for the replay to feed. */
    static void defineForReplay(StreamExecutionEnvironment env) {
        var launcher = new Launcher();
        for (int stream = 0; stream < launcher.recording.streams.size(); stream++) launcher.sources.add(new FeedSource(new ReplayReader.Stream(stream)));
        WatermarkJob.configure(env);
        env.setParallelism(1);
        WatermarkJob.define(env, launcher);
    }

    /** Whether its sources give the same events each time that they are read. */
    boolean readsScenario() {
        return !hasOwnInput;
    }

    Recording recording() {
        return recording;
    }

    Source<WatermarkJob.Event, ?, ?> source(int stream) {
        return sources.get(stream);
    }

    int readers(int inScenario) {
        return parallelism > 0 ? parallelism : inScenario;
    }

    private void parse(String[] args) {
        int streams = recording.streams.size();
        if (args.length == 1 && args[0].equals("--wall-clock")) {
            wallClock = true;
            for (int stream = 0; stream < streams; stream++) sources.add(WallClockFeed.source(stream));
            return;
        }
        for (int i = 0; i < args.length; i += 2) {
            String value = i + 1 < args.length ? args[i + 1] : "";
            if (args[i].equals("--file") && !value.isEmpty()) {
                sources.add(Lines.fileSource(value));
            } else if (args[i].equals("--socket") && value.matches(".+:\\d{1,5}")) {
                sources.add(Lines.socketSource(value));
            } else if (args[i].equals("--parallelism") && value.matches("[1-9]\\d{0,4}")) {
                parallelism = Integer.parseInt(value);
            } else {
                throw new IllegalArgumentException("Not understood: " + args[i] + " " + value);
            }
        }
        hasOwnInput = args.length > 0;
        if (args.length > 0 && sources.size() != streams) {
            throw new IllegalArgumentException("Give one --file or --socket for each stream. This job has " + streams + ".");
        }
    }

    private void define(StreamExecutionEnvironment env) {
        // This is how `flink run -p N` arrives.
        if (parallelism == 0 && !wallClock && !(env instanceof LocalStreamEnvironment)) parallelism = env.getParallelism();
        // The file source cannot pause one file, so alignment pauses its whole subtask.
        env.configure(new Configuration().set(PipelineOptions.ALLOW_UNALIGNED_SOURCE_SPLITS, true));
        WatermarkJob.configure(env);
        if (parallelism > 0) env.setParallelism(parallelism);
        if (wallClock) env.setBufferTimeout(0);
        WatermarkJob.define(env, this);
    }
}
