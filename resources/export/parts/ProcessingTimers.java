    static final class ProcessingTimers extends KeyedProcessFunction<String, Event, Result> {
        private final long after;

        ProcessingTimers(Duration after) {
            this.after = after.toMillis();
        }

        public void processElement(Event event, Context context, Collector<Result> out) {
            long now = context.timerService().currentProcessingTime();
            context.timerService().registerProcessingTimeTimer(now + after);
        }

        public void onTimer(long time, OnTimerContext context, Collector<Result> out) {
            Result result = new Result();
            result.key = context.getCurrentKey();
            result.start = time;
            out.collect(result);
        }
    }
