    static final class Custom implements WatermarkGenerator<Event> {
        private final long delay;

        Custom(Duration delay) {
            this.delay = delay.toMillis();
        }

        public void onEvent(Event event, long timestamp, WatermarkOutput output) {
            // Fill in: your script's onEvent.
        }

        public void onPeriodicEmit(WatermarkOutput output) {
            // Fill in: your script's onPeriodicEmit, with output.emitWatermark(new Watermark(n)).
            // Its now() is System.currentTimeMillis().
        }
    }
