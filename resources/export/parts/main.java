    public static void main(String[] args) throws Exception {
        Launcher.run(args);
    }

    static void define(StreamExecutionEnvironment env, Launcher input) {
        @STAGES@
    }

    /** Your sinks go here. `stage` is null in a job of one. */
    static SingleOutputStreamOperator<Result> print(SingleOutputStreamOperator<Result> results, Integer stage) {
        TraceLines.print(results, result -> result.rows != null ? TraceLines.join(stage, result.key, result.start, result.rows[0], result.rows[1])
                : result.count == 0 ? TraceLines.timer(stage, result.key, result.start)
                : TraceLines.fire(stage, result.key, result.start, result.end, result.count, result.sum));
        TraceLines.print(results.getSideOutput(LATE), event -> TraceLines.late(stage, event));
        return results;
    }
