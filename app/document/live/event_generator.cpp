#include "app/document/live/event_generator.h"

#include "app/document/live/inbox.h"

#include <array>
#include <cmath>

namespace wmlab {
namespace {

constexpr std::array kUsers{"ana", "ben", "chen", "dara", "eli"};
constexpr double kLongestBacklog = 30.0 * kSecond;
/// How much a partition's lag changes in each millisecond of the clock. Both keep a partition's event time rising.
constexpr double kFallingBehind = 0.75;
constexpr double kCatchingUp = -3;

} // namespace

EventGenerator::EventGenerator(bool sensors, std::uint32_t seed, int partitions, Millis start)
    : m_sensors(sensors), m_start(start), m_random(seed), m_last(static_cast<double>(start)),
      m_backlogs(static_cast<std::size_t>(partitions)), m_readings(m_backlogs.size(), 20) {
    m_controls.partitions.resize(m_backlogs.size());
}

void EventGenerator::advanceTo(Millis clock, LiveBatch& batch) {
    const double gap = static_cast<double>(kSecond) / m_controls.rate;
    while (m_last + gap <= static_cast<double>(clock)) {
        m_last += gap;
        for (std::size_t index = 0; index < m_backlogs.size(); ++index) {
            const double change = gap * (m_controls.partitions[index].lagging ? kFallingBehind : kCatchingUp);
            m_backlogs[index] = std::clamp(m_backlogs[index] + change, 0.0, kLongestBacklog);
        }
        addEvent(static_cast<Millis>(std::ceil(m_last)), batch);
    }
}

void EventGenerator::addEvent(Millis at, LiveBatch& batch) {
    // Every event draws the same numbers, so that silencing one partition leaves the others as they would be.
    const std::size_t count = m_backlogs.size();
    const std::size_t partition = m_sensors ? m_count++ % count : m_random.bounded(static_cast<quint32>(count));
    const double delay = std::pow(m_random.generateDouble(), 3) * static_cast<double>(m_controls.disorder);
    const double chance = m_random.generateDouble();
    if (m_controls.partitions[partition].silent)
        return;
    const double skew = static_cast<double>(m_controls.skew) * static_cast<double>(partition) /
                        static_cast<double>(std::max<std::size_t>(count - 1, 1));
    TypedLine line{.kind = TypedLine::Kind::Record};
    line.record.at = at;
    line.record.ts = std::max(m_start, at - static_cast<Millis>(delay + skew + m_backlogs[partition]));
    line.record.route.partition = static_cast<std::uint16_t>(partition);
    if (m_sensors) {
        m_readings[partition] = std::clamp(m_readings[partition] + chance - 0.5, 0.0, 40.0);
        line.key = "sensor_" + std::to_string(partition);
        line.record.value = std::round(m_readings[partition] * 10) / 10;
    } else {
        line.key = kUsers[static_cast<std::size_t>(chance * kUsers.size())];
        line.record.value = 1;
    }
    batch.add(line);
}

} // namespace wmlab
