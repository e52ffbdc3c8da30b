#pragma once

#include "core/model/time.h"

#include <optional>
#include <string>
#include <vector>

namespace wmlab {

enum class FlinkVersion { V2_2, V1_20 };
enum class TimeCharacteristic { Event, Ingestion, Processing };
enum class Placement { Source, Operator };
enum class Combine { Union, Connect };
enum class OperatorKind { Tumbling, Sliding, Session, Timer };
enum class StrategyKind {
    Bounded,
    Monotonous,
    Punctuated,
    LegacyBounded,
    LegacyAscending,
    LegacyPunctuated,
    None,
    Script
};

struct Strategy {
    StrategyKind kind = StrategyKind::Bounded;
    Millis delay = 0;
    /// Punctuated kinds: only this key's events send a watermark.
    std::optional<std::string> key;
    std::optional<Millis> idleness;
    std::string script;

    bool isPeriodic() const;
    bool isPunctuated() const { return kind == StrategyKind::Punctuated || kind == StrategyKind::LegacyPunctuated; }
    bool usesDelay() const;
    /// How far a built-in generator's watermark stays below the timestamp it is made from.
    Millis distance() const;

    bool operator==(const Strategy&) const = default;
};

struct Stream {
    int partitions = 1;
    /// Unset: one reader a partition.
    std::optional<int> readers;
    Placement placement = Placement::Source;
    Strategy strategy;
    /// What the user calls it, such as its topic. It has no effect on the trace.
    std::string name;

    int readerCount() const { return readers.value_or(partitions); }
    int readerOf(int partition) const { return partition % readerCount(); }

    bool operator==(const Stream&) const = default;
};

/// Durations that `kind` does not use keep their values, so that switching kinds back and forth loses nothing.
struct Operator {
    OperatorKind kind = OperatorKind::Tumbling;
    Millis size = 10 * kSecond;
    Millis slide = 5 * kSecond;
    Millis offset = 0;
    Millis gap = 5 * kSecond;
    Millis after = 0;
    Millis lateness = 0;
    int parallelism = 1;

    /// Tumbling and sliding windows lie on a grid that all keys share.
    bool isAligned() const { return kind == OperatorKind::Tumbling || kind == OperatorKind::Sliding; }
    /// The distance between the starts of two aligned windows.
    Millis step() const { return kind == OperatorKind::Sliding ? slide : size; }
    /// The start of the last aligned window that begins at or before `time`.
    Millis lastStartFor(Millis time) const { return time - floorMod(time - offset, step()); }

    bool operator==(const Operator&) const = default;
};

/// Everything in a scenario but its input. The defaults are the file format's.
struct Settings {
    FlinkVersion flink = FlinkVersion::V2_2;
    std::string zone = "UTC";
    TimeCharacteristic time = TimeCharacteristic::Event;
    Millis interval = 200;
    Millis transit = 0;
    Millis start = 0;
    /// Unset: one interval after the last record.
    std::optional<Millis> until;
    bool finish = false;
    std::vector<Stream> streams = std::vector<Stream>(1);
    Combine combine = Combine::Union;
    Operator op;

    /// Where input that is not a scenario starts from: bounded by 5 s, tumbling 10 s.
    static Settings forNewInput();

    /// The allowed lateness in force: processing time and timers have none.
    Millis lateness() const {
        return time == TimeCharacteristic::Processing || op.kind == OperatorKind::Timer ? 0 : op.lateness;
    }

    /// Only if `interval` is above 0.
    Millis firstTickAfter(Millis moment) const {
        // Reduced one by one, since their difference may not fit.
        return moment + interval - floorMod(floorMod(moment, interval) - floorMod(start, interval), interval);
    }

    bool operator==(const Settings&) const = default;
};

} // namespace wmlab
