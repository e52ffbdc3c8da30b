#pragma once

#include <string_view>

namespace wmlab {

/// The keyed subtask to which Flink sends a String key, given here in valid UTF-8.
int subtaskOf(std::string_view key, int parallelism);

} // namespace wmlab
