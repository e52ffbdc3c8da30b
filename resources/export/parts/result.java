    /** A window's firing or, with a count of 0, the timer for `start`. */
    public static final class Result {
        public String key;
        public long start;
        public long end;
        public long count;
        public double sum;@ROWS@
    }
