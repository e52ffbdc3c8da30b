    static final class Both implements CoMapFunction<Event, Event, Event> {
        public Event map1(Event event) {
            return event;
        }

        public Event map2(Event event) {
            return event;
        }
    }
