import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.SimpleStreamFormat;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.InputStatus;

/** Events from lines of {@code key,ts} or {@code key,ts,value}, in files or from a socket. */
final class Lines {
    static FileSource<WatermarkJob.Event> fileSource(String path) {
        return FileSource.forRecordStreamFormat(new FileFormat(), new Path(path)).build();
    }

    /** The first subtask connects. The others end at once, so that they do not hold the watermark. */
    static FeedSource socketSource(String address) {
        return new FeedSource(subtask -> subtask == 0 ? new SocketFeed(address) : output -> InputStatus.END_OF_INPUT);
    }

    /** Null for a blank line or the header. */
    private static WatermarkJob.Event parse(String text) throws IOException {
        String line = (text.startsWith("\uFEFF") ? text.substring(1) : text).strip();
        if (line.isEmpty()) return null;
        int keyEnd = line.startsWith("\"") ? line.lastIndexOf("\",") + 1 : line.indexOf(',');
        String[] numbers = line.substring(keyEnd + 1).split(",");
        try {
            if (keyEnd >= (line.startsWith("\"") ? 2 : 0) && (numbers.length == 1 || numbers.length == 2)) {
                if (numbers[0].strip().equalsIgnoreCase("ts")) return null;
                var event = new WatermarkJob.Event();
                event.key = line.startsWith("\"") ? line.substring(1, keyEnd - 1).replace("\"\"", "\"") : line.substring(0, keyEnd);
                event.timestamp = Long.parseLong(numbers[0].strip());
                event.value = numbers.length > 1 ? Double.parseDouble(numbers[1]) : 0;
                return event;
            }
        } catch (NumberFormatException notANumber) {
            // The same message serves.
        }
        throw new IOException("Write key,ts or key,ts,value, with ts in whole milliseconds. This line is neither: "
                + line.substring(0, Math.min(200, line.length())));
    }

    private static BufferedReader linesOf(InputStream bytes) {
        return new BufferedReader(new InputStreamReader(bytes, StandardCharsets.UTF_8.newDecoder()));
    }

    private static final class FileFormat extends SimpleStreamFormat<WatermarkJob.Event> {
        @Override
        public Reader<WatermarkJob.Event> createReader(Configuration config, FSDataInputStream file) {
            BufferedReader lines = linesOf(file);
            return new Reader<>() {
                @Override
                public WatermarkJob.Event read() throws IOException {
                    for (String line; (line = lines.readLine()) != null; ) {
                        WatermarkJob.Event event = parse(line);
                        if (event != null) return event;
                    }
                    return null;
                }

                @Override
                public void close() throws IOException {
                    lines.close();
                }
            };
        }

        @Override
        public TypeInformation<WatermarkJob.Event> getProducedType() {
            return TypeInformation.of(WatermarkJob.Event.class);
        }
    }

    private static final class SocketFeed implements FeedSource.Feed {
        private final BlockingQueue<String> received = new ArrayBlockingQueue<>(10_000);
        private final Socket socket;
        private final FutureTask<Void> reading;

        SocketFeed(String address) throws IOException {
            int colon = address.lastIndexOf(':');
            socket = new Socket(address.substring(0, colon), Integer.parseInt(address.substring(colon + 1)));
            BufferedReader lines = linesOf(socket.getInputStream());
            reading = new FutureTask<>(() -> {
                for (String line; (line = lines.readLine()) != null; ) received.put(line);
                return null;
            });
            new Thread(reading, "socket").start();
        }

        @Override
        public InputStatus poll(ReaderOutput<WatermarkJob.Event> output) throws Exception {
            boolean closed = reading.isDone();
            String line = received.poll();
            if (line == null) {
                if (closed) reading.get();
                return closed ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
            }
            try {
                WatermarkJob.Event event = parse(line);
                if (event != null) output.collect(event);
            } catch (IOException typo) {
                System.err.println(typo.getMessage());
            }
            return InputStatus.MORE_AVAILABLE;
        }

        @Override
        public void close() throws IOException {
            reading.cancel(true);
            socket.close();
        }
    }
}
