#pragma once

#include "core/engine/sources/generators.h"

#include <chrono>
#include <memory>

namespace wmlab {

/// What the scripts of one run may still use. Each event refills it a little, so that a long input does not exhaust it.
struct ScriptBudget {
    static constexpr std::int64_t kInstructions = 150'000'000;
    static constexpr std::int64_t kInstructionsPerEvent = 2000;
    /// Limited because each watermark can add a step to the history. Each call of the script allows one more.
    static constexpr std::int64_t kWatermarks = 5'000'000;
    /// Processor time spent in slow instructions, such as joining long strings. Other instructions are only counted.
    static constexpr std::chrono::nanoseconds kTime = std::chrono::seconds(4);
    static constexpr std::chrono::nanoseconds kTimePerEvent = std::chrono::microseconds(40);
    static constexpr std::int64_t kBytes = 32 << 20;
    static constexpr std::int64_t kBytesPerGenerator = 8 << 10;
    static constexpr std::int64_t kMostBytes = 512 << 20;

    std::int64_t instructions = kInstructions;
    std::int64_t watermarks = kWatermarks;
    std::chrono::nanoseconds time = kTime;
    std::int64_t bytesAllowed = kBytes;
    std::int64_t bytesUsed = 0;
};

/// One stream's custom generator in a Lua sandbox. Every call throws RunError on an error or past the budget.
class Script {
public:
    /// Keeps references to all three.
    Script(const Strategy& strategy, int stream, const Millis& clock, ScriptBudget& budget);
    ~Script();

    /// Runs the script's top level to make a new generator, which must not outlive this object.
    std::unique_ptr<WatermarkGenerator> makeGenerator();

private:
    class Host;
    class Generator;
    std::unique_ptr<Host> m_host;
};

} // namespace wmlab
