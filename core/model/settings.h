#pragma once

#include "core/model/stage.h"

#include <optional>
#include <string>
#include <vector>

namespace wmlab {

enum class FlinkVersion { V2_2, V1_20 };
enum class Api { DataStream, Sql };
enum class TimeCharacteristic { Event, Ingestion, Processing };
enum class Placement { Source, Operator };
enum class Combine { Union, Connect };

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
    Millis distance(Api api) const;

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
    /// Records that each reader can read in a second. Unset: any number.
    std::optional<int> rate;
    /// Records that a reader takes from one partition before it turns to the next. Unset: in the input's order.
    std::optional<int> batch;

    int readerCount() const { return readers.value_or(partitions); }
    int readerOf(int partition) const { return partition % readerCount(); }

    bool operator==(const Stream&) const = default;
};

/// Flink's withWatermarkAlignment, with all streams in one group.
struct Alignment {
    Millis drift = 0;
    /// The time between the readers' reports.
    Millis every = kSecond;

    bool operator==(const Alignment&) const = default;
};

/// The job fails after all else in the millisecond `at`, and a new attempt starts `down` later.
struct Restart {
    Millis at = 0;
    Millis down = 0;
    /// When the checkpoint that it restores was taken. If unset, the job starts from nothing.
    std::optional<Millis> checkpoint;

    Millis upAt() const { return at + down; }
    bool operator==(const Restart&) const = default;
};

/// The user's own script, which the job was taken from. It has no effect on the trace.
struct SqlScript {
    std::string text;
    /// Which of its queries, from 0.
    int query = 0;

    bool operator==(const SqlScript&) const = default;
};

/// Everything in a scenario but its input. The defaults are the file format's.
struct Settings {
    FlinkVersion flink = FlinkVersion::V2_2;
    Api api = Api::DataStream;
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
    /// In a row: the first takes the streams, and each other one the results of the one before. Never empty.
    std::vector<Stage> stages = std::vector<Stage>(1);
    /// The file had `stages` where `operator` would have done. Its trace, paths and patches then speak of stages too.
    bool listsStages = false;
    SqlScript sql;
    std::optional<Alignment> alignment;
    std::vector<Restart> restarts;
    /// A checkpoint that no restart uses yet, kept for the next one that the user adds. It has no effect on the trace.
    std::optional<Millis> checkpoint;

    /// Where input that is not a scenario starts from: bounded by 5 s, tumbling 10 s.
    static Settings forNewInput();

    /// Whether version 1 of the scenario format cannot hold them.
    bool needStages() const;
    /// Whether an operator of SQL's makes the stream's watermarks, by rules of its own.
    bool hasSqlAssigner(const Stream& stream) const {
        return api == Api::Sql && stream.placement == Placement::Operator;
    }
    Millis distanceOf(std::size_t stream) const { return streams[stream].strategy.distance(api); }
    bool speakOfStages() const { return listsStages || needStages(); }
    /// Whether a record may have to wait, or be read twice.
    bool scheduleReading() const;
    bool restoreCheckpoints() const;
    /// When the last attempt up to that moment started. Its ticks count from then.
    Millis attemptStartAt(Millis moment) const;
    /// Only if `interval` is above 0.
    Millis firstTickAfter(Millis moment) const {
        return wmlab::firstTickAfter(moment, attemptStartAt(moment), interval);
    }

    bool operator==(const Settings&) const = default;
};

} // namespace wmlab
