    static Result pair(Event left, Event right, long time) {
        Result result = new Result();
        result.key = left.key;
        result.start = time;
        result.end = time + 1;
        result.count = 1;
        result.sum = left.value + right.value;
        result.rows = new long[] {left.index, right.index};
        return result;
    }
