    static final class EventTimers extends KeyedProcessFunction<String, Event, Result> {
        private final long after;

        EventTimers(Duration after) {
            this.after = after.toMillis();
        }

        public void processElement(Event event, Context context, Collector<Result> out) {
            context.timerService().registerEventTimeTimer(context.timestamp() + after);
        }

        public void onTimer(long time, OnTimerContext context, Collector<Result> out) {
            Result result = new Result();
            result.key = context.getCurrentKey();
            result.start = time;
            out.collect(result);
        }
    }
