#include "tests/bench/bench.h"
namespace wmlab::bench {
void measureLive(const Setup&) {}
} // namespace wmlab::bench
