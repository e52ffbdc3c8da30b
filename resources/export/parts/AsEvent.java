    /** A result, as the next stage takes it. Flink has stamped it with the same time. */
    static final class AsEvent implements MapFunction<Result, Event> {
        public Event map(Result result) {
            Event event = new Event();
            event.key = result.key;
            event.timestamp = result.count == 0 ? result.start : result.end - 1;
            event.value = result.sum;
            return event;
        }
    }
