    static final class Punctuated implements WatermarkGenerator<Event> {
        private final long delay;
        private final String key; // null for every key

        Punctuated(Duration delay, String key) {
            this.delay = delay.toMillis();
            this.key = key;
        }

        public void onEvent(Event event, long timestamp, WatermarkOutput output) {
            if (key == null || key.equals(event.key)) output.emitWatermark(new Watermark(timestamp - delay - 1));
        }

        public void onPeriodicEmit(WatermarkOutput output) {}
    }
