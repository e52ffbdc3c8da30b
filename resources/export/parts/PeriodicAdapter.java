    static final class PeriodicAdapter implements WatermarkGenerator<Event> {
        private final AssignerWithPeriodicWatermarks<Event> assigner;

        PeriodicAdapter(AssignerWithPeriodicWatermarks<Event> assigner) {
            this.assigner = assigner;
        }

        public void onEvent(Event event, long timestamp, WatermarkOutput output) {
            assigner.extractTimestamp(event, timestamp);
        }

        public void onPeriodicEmit(WatermarkOutput output) {
            output.emitWatermark(new Watermark(assigner.getCurrentWatermark().getTimestamp()));
        }
    }
