    /** One millisecond ahead of forBoundedOutOfOrderness, as the old extractor was. */
    static final class LegacyBounded implements WatermarkGenerator<Event> {
        private final long delay;
        private long greatest;

        LegacyBounded(Duration delay) {
            this.delay = delay.toMillis();
            greatest = Long.MIN_VALUE + this.delay;
        }

        public void onEvent(Event event, long timestamp, WatermarkOutput output) {
            greatest = Math.max(greatest, timestamp);
        }

        public void onPeriodicEmit(WatermarkOutput output) {
            output.emitWatermark(new Watermark(greatest - delay));
        }
    }
