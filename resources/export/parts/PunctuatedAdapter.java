    static final class PunctuatedAdapter implements WatermarkGenerator<Event> {
        private final AssignerWithPunctuatedWatermarks<Event> assigner;

        PunctuatedAdapter(AssignerWithPunctuatedWatermarks<Event> assigner) {
            this.assigner = assigner;
        }

        public void onEvent(Event event, long timestamp, WatermarkOutput output) {
            var watermark = assigner.checkAndGetNextWatermark(event, timestamp);
            if (watermark != null) output.emitWatermark(new Watermark(watermark.getTimestamp()));
        }

        public void onPeriodicEmit(WatermarkOutput output) {}
    }
