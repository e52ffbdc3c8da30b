#pragma once

#include "core/model/event_log.h"
#include "core/model/settings.h"

namespace wmlab {

class Recording;

enum class TimeUnit { Seconds, Milliseconds, Microseconds, Nanoseconds };

enum class Arrivals {
    /// From a scenario, an arrival column or a live clock.
    Given,
    /// Assumed: file order, a pace apart.
    Paced,
    /// Assumed: a Kafka dump's record timestamps.
    RecordTimestamps
};

/// What reading the input took for granted. It has no effect on the trace.
struct Origin {
    Arrivals arrivals = Arrivals::Given;
    /// The unit in which numeric timestamps were read; unset for dates and scenario files.
    std::optional<TimeUnit> unit;
    /// By partition number, where the recording named its partitions.
    std::vector<std::string> partitionNames;
    /// The payloads of a Kafka topic have no fields that can be read, and the user has not chosen Kafka's timestamp.
    bool payloadsUnread = false;
    /// For Recording::of. It is no part of what was read, so it is not compared.
    std::shared_ptr<const Recording> recording;

    bool operator==(const Origin& other) const {
        return arrivals == other.arrivals && unit == other.unit && partitionNames == other.partitionNames &&
               payloadsUnread == other.payloadsUnread;
    }
};

/// The settings and the input. Cheap to copy.
struct Scenario {
    Settings settings;
    EventLog input;
    Origin origin;

    Millis lastArrival() const { return input.empty() ? settings.start : std::max(settings.start, input.at().back()); }
    Millis until() const { return settings.until.value_or(lastArrival() + settings.interval); }

    /// Whether records are there before the job starts.
    bool hasBacklog() const { return !input.empty() && input.at()[0] < settings.start; }
    /// Whether what the job reads can differ from what arrives. Version 1 of the format cannot hold that.
    bool schedulesReading() const { return settings.scheduleReading() || hasBacklog() || input.hasBeginsOrEnds(); }
    bool speaksOfStages() const { return settings.speakOfStages() || schedulesReading(); }

    /// Records' timestamps as Flink sees them: under ingestion time, their arrivals.
    const Column<Millis>& timestamps() const {
        return settings.time == TimeCharacteristic::Ingestion ? input.at() : input.ts();
    }

    /// Adds the streams and partitions that the input names and the settings lack.
    void widenToInput() {
        if (input.streamsNeeded() > std::ssize(settings.streams)) {
            const Stream added{.placement = settings.streams[0].placement, .strategy = settings.streams[0].strategy};
            settings.streams.resize(static_cast<std::size_t>(input.streamsNeeded()), added);
        }
        for (int index = 0; Stream & stream : settings.streams)
            stream.partitions = std::max(stream.partitions, input.partitionsNeeded(index++));
    }

    /// Flink's env.setParallelism: the keyed subtasks and the readers, and the partitions where no event names one.
    void setParallelism(int count) {
        for (Stage& stage : settings.stages)
            stage.parallelism = count;
        for (int index = 0; Stream & stream : settings.streams) {
            stream.readers = count;
            if (!input.eventsNamePartitions(index))
                stream.partitions = std::max(count, input.partitionsNeeded(index));
            ++index;
        }
    }

    bool operator==(const Scenario&) const = default;
};

/// The same settings, with no input and the clock back at 0.
inline Scenario withoutEvents(const Scenario& scenario) {
    Scenario result{scenario.settings};
    result.settings.start = 0;
    result.settings.until = 0;
    result.settings.finish = false;
    result.settings.restarts.clear();
    result.settings.checkpoint.reset();
    return result;
}

} // namespace wmlab
