#include "tests/analysis/traffic.h"

#include <cmath>
#include <numbers>

namespace wmlab::test {

QString causeOf(Fault fault) {
    constexpr std::array kCauses{"silent-partition",  "unused-reader",       "other-stream",  "dealt-rows",
                                 "all-quiet",         "no-watermarks",       "long-interval", "future-timestamp",
                                 "seconds-as-millis", "overtaken-partition", "idle-too-soon", "delay-too-small",
                                 "day-offset",        "late-tail",           "zone-shift"};
    return kCauses[static_cast<std::size_t>(fault)];
}

UntidyTraffic::UntidyTraffic(std::uint32_t seed) : m_random(seed) {
    m_settings.start = 1'717'992'000'000 + below(kDay);
    m_settings.flink = below(2) == 0 ? FlinkVersion::V2_2 : FlinkVersion::V1_20;
    m_settings.finish = below(4) == 0;
    const Millis size = oneOf({10 * kSecond, kMinute, 5 * kMinute});
    m_settings.stages.front() = {
        .kind = below(4) == 0 ? StageKind::Sliding : StageKind::Tumbling, .size = size, .slide = size / 2};
    stream().partitions = static_cast<int>(oneOf({3, 4, 8, 16, 24}));
    stream().strategy.delay = 5 * kSecond;
    if (below(2) == 0)
        stream().readers = static_cast<int>(1 + below(3));

    std::vector<double> weights(stream().partitions);
    const double skew = static_cast<double>(below(101)) / 100;
    for (double rank = 1; double& weight : weights)
        weight = std::pow(rank++, -skew);
    std::shuffle(weights.begin(), weights.end(), m_random);
    std::discrete_distribution<std::uint16_t> partition(weights.begin(), weights.end());
    const double swing = static_cast<double>(below(91)) / 100;
    const Millis span = oneOf({2 * kHour, 6 * kHour, kDay});
    const double meanGap = static_cast<double>(span) / static_cast<double>(3000 + below(3000));
    for (Millis at = m_settings.start; at < m_settings.start + span;) {
        const double rate = 1 + swing * std::sin(2 * std::numbers::pi * static_cast<double>(at % kDay) / kDay);
        at += std::llround(std::exponential_distribution(rate / meanGap)(m_random));
        const std::uint16_t own = partition(m_random);
        for (Millis burst = below(20) == 0 ? 2 + below(4) : 1; burst > 0; --burst) {
            const Millis lag = std::min<Millis>(std::llround(std::exponential_distribution(1.0 / 500)(m_random)), 4500);
            m_records.push_back({at, at - lag, 1, static_cast<KeyId>(below(3)), {own, 0, RecordKind::Event}});
        }
    }
}

Millis UntidyTraffic::timeAt(double share) const {
    return m_records[static_cast<std::size_t>(share * static_cast<double>(m_records.size()))].at;
}

void UntidyTraffic::plant(Fault cause) {
    const Millis size = m_settings.stages.front().size;
    // Results already wait for the slowest partition, so only what is later than that is dropped.
    const Millis usualWait =
        size + Millis{30} * stream().partitions * (timeAt(0.99) - timeAt(0)) / std::ssize(m_records);
    switch (cause) {
    case Fault::SilentPartition: {
        const Millis from = timeAt(0.3 + static_cast<double>(below(30)) / 100);
        std::erase_if(m_records,
                      [&](const Record& record) { return record.route.partition == 1 && record.at >= from; });
        break;
    }
    case Fault::OtherStream: {
        m_settings.streams.push_back({.strategy = stream().strategy});
        for (std::size_t row = 0; row < m_records.size() / 2; row += 5)
            m_records[row].route = {0, 1, RecordKind::Event};
        break;
    }
    case Fault::FutureTimestamp:
        for (Millis count = oneOf({1, 5, 100}); count > 0; --count) {
            Record& record = m_records[below(std::ssize(m_records) / 4)];
            record.ts = record.at + oneOf({10 * kMinute, kHour, 365 * kDay});
        }
        break;
    case Fault::ZoneShift:
        for (const Millis offset = oneOf({8 * kHour, -5 * kHour, 330 * kMinute}); Record & record : m_records)
            record.ts += offset;
        break;
    case Fault::LateTail:
        for (Record& record : m_records)
            record.ts -= below(60) == 0 ? usualWait + 10 * kMinute + below(8 * kHour) : 0;
        break;
    case Fault::DelayTooSmall:
        for (Record& record : m_records)
            record.ts -= below(3) == 0 ? below(usualWait) : 0;
        break;
    case Fault::UnusedReader: stream().readers = stream().partitions + 1 + below(4); break;
    default: qFatal("This fault is planted only in tidy traffic.");
    }
}

Scenario UntidyTraffic::scenario() const {
    Scenario scenario{m_settings};
    for (const char* key : {"a", "b", "c"})
        scenario.input.intern(key);
    scenario.input.append(m_records);
    return scenario;
}

} // namespace wmlab::test
