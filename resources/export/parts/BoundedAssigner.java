    static final class BoundedAssigner extends BoundedOutOfOrdernessTimestampExtractor<Event> {
        BoundedAssigner(Duration delay) {
            super(delay);
        }

        public long extractTimestamp(Event event) {
            return @MILLIS@;
        }
    }
