import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** A source whose subtasks each poll a Feed. It keeps no position, so it is for trying things and not for production. */
final class FeedSource implements Source<WatermarkJob.Event, SourceSplit, Void> {
    interface Feed {
        /** Must not block. */
        InputStatus poll(ReaderOutput<WatermarkJob.Event> output) throws Exception;

        default void close() throws Exception {}
    }

    interface Opener extends Serializable {
        Feed open(int subtask) throws Exception;
    }

    final Opener opener;

    FeedSource(Opener opener) {
        this.opener = opener;
    }

    @Override
    public SourceReader<WatermarkJob.Event, SourceSplit> createReader(SourceReaderContext context) throws Exception {
        Feed feed = opener.open(context.getIndexOfSubtask());
        return new SourceReader<>() {
            public InputStatus pollNext(ReaderOutput<WatermarkJob.Event> output) throws Exception {
                return feed.poll(output);
            }

            public CompletableFuture<Void> isAvailable() {
                return new CompletableFuture<Void>().completeOnTimeout(null, 2, TimeUnit.MILLISECONDS);
            }

            public void close() throws Exception {
                feed.close();
            }

            public List<SourceSplit> snapshotState(long checkpoint) {
                return List.of();
            }

            public void start() {}
            public void addSplits(List<SourceSplit> splits) {}
            public void notifyNoMoreSplits() {}
            // Alignment can pause only the whole subtask.
            public void pauseOrResumeSplits(Collection<String> paused, Collection<String> resumed) {}
        };
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SplitEnumerator<SourceSplit, Void> createEnumerator(SplitEnumeratorContext<SourceSplit> context) {
        return new SplitEnumerator<>() {
            public Void snapshotState(long checkpoint) {
                return null;
            }

            public void start() {}
            public void handleSplitRequest(int subtask, String host) {}
            public void addSplitsBack(List<SourceSplit> splits, int subtask) {}
            public void addReader(int subtask) {}
            public void close() {}
        };
    }

    @Override
    public SplitEnumerator<SourceSplit, Void> restoreEnumerator(SplitEnumeratorContext<SourceSplit> context, Void state) {
        return createEnumerator(context);
    }

    @Override
    public SimpleVersionedSerializer<SourceSplit> getSplitSerializer() {
        return new Nothing<>();
    }

    @Override
    public SimpleVersionedSerializer<Void> getEnumeratorCheckpointSerializer() {
        return new Nothing<>();
    }

    private static final class Nothing<T> implements SimpleVersionedSerializer<T> {
        public int getVersion() {
            return 1;
        }

        public byte[] serialize(T state) {
            return new byte[0];
        }

        public T deserialize(int version, byte[] bytes) {
            return null;
        }
    }
}
