import java.lang.reflect.Proxy;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledFuture;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.util.clock.Clock;

/** The replay's processing time, which moves only when told to. */
final class ScenarioClock extends Clock implements ProcessingTimeService {
    /** The replay is one thread. Null on any other. */
    static final ThreadLocal<ScenarioClock> OF_TASK = new ThreadLocal<>();

    private final PriorityQueue<Timer> timers = new PriorityQueue<>(Comparator.comparingLong(timer -> timer.time));
    private final long start;
    private final long transit;
    private long now;

    ScenarioClock(Recording recording) {
        now = start = recording.start;
        transit = recording.transit;
    }

    long now() {
        return now;
    }

    /** Runs the timers that are due before {@code time}, and stops there. */
    void moveTo(long time) throws Exception {
        runTimersUpTo(time - 1);
        now = time;
    }

    void runTimersUpTo(long time) throws Exception {
        // Flink runs a timer one millisecond after its time.
        while (!timers.isEmpty() && timers.peek().time < time + transit) {
            Timer timer = timers.poll();
            now = Math.max(now, timer.time + 1 - transit);
            timer.callback.onProcessingTime(timer.time);
        }
    }

    @Override
    public long absoluteTimeMillis() {
        return now + transit;
    }

    /** Never 0, which Flink's idleness timer takes for "not started". */
    @Override
    public long relativeTimeMillis() {
        return now - start + 1;
    }

    @Override
    public long relativeTimeNanos() {
        return relativeTimeMillis() * 1_000_000;
    }

    @Override
    public Clock getClock() {
        return this;
    }

    @Override
    public ScheduledFuture<?> registerTimer(long time, ProcessingTimeCallback callback) {
        var timer = new Timer(time, callback);
        timers.add(timer);
        return (ScheduledFuture<?>) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {ScheduledFuture.class},
                (self, method, args) -> method.getName().equals("cancel") && timers.remove(timer));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(ProcessingTimeCallback callback, long first, long period) {
        throw new UnsupportedOperationException("The replay has no repeating timers. Use --wall-clock.");
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(ProcessingTimeCallback callback, long first, long period) {
        return scheduleAtFixedRate(callback, first, period);
    }

    @Override
    public CompletableFuture<Void> quiesce() {
        return CompletableFuture.completedFuture(null);
    }

    private static final class Timer {
        final long time;
        final ProcessingTimeCallback callback;

        Timer(long time, ProcessingTimeCallback callback) {
            this.time = time;
            this.callback = callback;
        }
    }
}
