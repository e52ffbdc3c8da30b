    public static void main(String[] args) throws Exception {
        Launcher.run(args);
    }

    static List<WatermarkStrategy<Event>> strategies() {
        return List.of(@STRATEGIES@);
    }

    static List<Function<DataStream<Event>, SingleOutputStreamOperator<Result>>> stages() {
        return List.of(@STAGES@);
    }
