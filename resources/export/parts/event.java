    public static final class Event {
        public String key;
        public @TYPE@ timestamp; // in @UNIT@
        public double value;@INDEX@
    }
