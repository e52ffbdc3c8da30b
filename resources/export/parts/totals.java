    static final class CountAndSum implements AggregateFunction<Event, Result, Result> {
        public Result createAccumulator() {
            return new Result();
        }

        public Result add(Event event, Result totals) {
            totals.count++;
            totals.sum += event.value;
            return totals;
        }

        public Result merge(Result totals, Result other) {
            totals.count += other.count;
            totals.sum += other.sum;
            return totals;
        }

        public Result getResult(Result totals) {
            return merge(new Result(), totals);
        }
    }

    static final class WithWindow extends ProcessWindowFunction<Result, Result, String, TimeWindow> {
        public void process(String key, Context context, Iterable<Result> totals, Collector<Result> out) {
            Result result = totals.iterator().next();
            result.key = key;
            result.start = context.window().getStart();
            result.end = context.window().getEnd();
            out.collect(result);
        }
    }
