    static final class AscendingAssigner extends AscendingTimestampExtractor<Event> {
        public long extractAscendingTimestamp(Event event) {
            return @MILLIS@;
        }
    }
