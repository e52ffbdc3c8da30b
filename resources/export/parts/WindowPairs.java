    /** Flink stamps a pair with its window's last millisecond, but does not tell the function. */
    static final class WindowPairs implements JoinFunction<Event, Event, Result> {
        private final long size;

        WindowPairs(Duration size) {
            this.size = size.toMillis();
        }

        public Result join(Event event, Event right) {
            long time = @MILLIS@;
            return pair(event, right, time - Math.floorMod(time, size) + size - 1);
        }
    }
