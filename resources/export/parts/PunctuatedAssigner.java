    static final class PunctuatedAssigner implements AssignerWithPunctuatedWatermarks<Event> {
        private final long delay;
        private final String key; // null for every key

        PunctuatedAssigner(Duration delay, String key) {
            this.delay = delay.toMillis();
            this.key = key;
        }

        public long extractTimestamp(Event event, long previous) {
            return @MILLIS@;
        }

        public org.apache.flink.streaming.api.watermark.Watermark checkAndGetNextWatermark(Event event, long timestamp) {
            if (key != null && !key.equals(event.key)) return null;
            return new org.apache.flink.streaming.api.watermark.Watermark(timestamp - delay);
        }
    }
