#pragma once

#include "core/base/time.h"

#include <QRandomGenerator>

#include <vector>

namespace wmlab {

struct LiveBatch;

/// Generates clicks or sensor readings. The same seed and controls give the same records, however it is stepped.
class EventGenerator {
public:
    static constexpr int kMostPartitions = 8;

    struct Partition {
        /// Its events are never sent.
        bool silent = false;
        /// Its event time falls further and further behind, and catches up afterwards.
        bool lagging = false;
    };

    struct Controls {
        /// Events per second, over all partitions.
        int rate = 5;
        /// How much older than its partition's time an event can be.
        Millis disorder = 3 * kSecond;
        /// How far the last partition's time is behind the first's. The others lie evenly between.
        Millis skew = 0;
        std::vector<Partition> partitions;
    };

    /// `start` is where the scenario's clock stands. No timestamp lies before it.
    EventGenerator(bool sensors, std::uint32_t seed, int partitions, Millis start);

    /// A change acts from the next event. The number of partitions must stay.
    Controls& controls() { return m_controls; }
    /// Adds the events that arrive up to and including `clock`.
    void advanceTo(Millis clock, LiveBatch& batch);

private:
    void addEvent(Millis at, LiveBatch& batch);

    bool m_sensors;
    Millis m_start;
    Controls m_controls;
    QRandomGenerator m_random;
    double m_last;
    std::size_t m_count = 0;
    std::vector<double> m_backlogs;
    std::vector<double> m_readings;
};

} // namespace wmlab
