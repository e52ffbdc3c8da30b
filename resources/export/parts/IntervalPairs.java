    static final class IntervalPairs extends ProcessJoinFunction<Event, Event, Result> {
        public void processElement(Event left, Event right, Context context, Collector<Result> out) {
            out.collect(pair(left, right, context.getTimestamp()));
        }
    }
