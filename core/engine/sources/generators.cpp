#include "core/engine/sources/generators.h"

#include "core/engine/sources/script.h"

namespace wmlab {
namespace {

/// forBoundedOutOfOrderness, forMonotonousTimestamps and their legacy forms. They differ only in the effective delay.
class BoundedOutOfOrdernessWatermarks final : public WatermarkGenerator {
public:
    explicit BoundedOutOfOrdernessWatermarks(Millis delay) : m_delay(delay) {}

    void onEvent(const SourceRecord& event, WatermarkOutput& /*output*/) override {
        m_maxTimestamp = std::max(m_maxTimestamp, event.timestamp);
    }
    void onPeriodicEmit(Millis /*now*/, WatermarkOutput& output) override {
        output.emitWatermark(m_maxTimestamp == kMinWatermark ? kMinWatermark : m_maxTimestamp - m_delay);
    }

private:
    Millis m_delay;
    Millis m_maxTimestamp = kMinWatermark;
};

/// Emits after each event or, if there is a `key`, after each event with that key.
class PunctuatedWatermarks final : public WatermarkGenerator {
public:
    PunctuatedWatermarks(Millis delay, const std::optional<std::string>& key) : m_delay(delay), m_key(key) {}

    void onEvent(const SourceRecord& event, WatermarkOutput& output) override {
        if (!m_key || *m_key == event.log.keyName(event.row))
            output.emitWatermark(event.timestamp - m_delay);
    }
    bool emitsOnEvent() const override { return true; }

private:
    Millis m_delay;
    const std::optional<std::string>& m_key;
};

/// SQL's 'scan.watermark.emit.strategy' = 'on-event'.
class SqlOnEventWatermarks final : public WatermarkGenerator {
public:
    explicit SqlOnEventWatermarks(Millis delay) : m_delay(delay) {}

    void onEvent(const SourceRecord& event, WatermarkOutput& output) override {
        if (event.timestamp > m_maxTimestamp) {
            m_maxTimestamp = event.timestamp;
            output.emitWatermark(m_maxTimestamp - m_delay);
        }
    }
    bool emitsOnEvent() const override { return true; }

private:
    Millis m_delay;
    Millis m_maxTimestamp = kMinWatermark;
};

class NoWatermarks final : public WatermarkGenerator {};

} // namespace

std::unique_ptr<WatermarkGenerator> makeGenerator(const Strategy& strategy, Api api, Script* script) {
    const Millis delay = strategy.effectiveDelay(api);
    switch (strategy.kind) {
    case StrategyKind::Bounded:
    case StrategyKind::Monotonous:
    case StrategyKind::LegacyBounded:
    case StrategyKind::LegacyAscending: return std::make_unique<BoundedOutOfOrdernessWatermarks>(delay);
    case StrategyKind::Punctuated:
    case StrategyKind::LegacyPunctuated:
        if (api == Api::Sql)
            return std::make_unique<SqlOnEventWatermarks>(delay);
        return std::make_unique<PunctuatedWatermarks>(delay, strategy.key);
    case StrategyKind::Script: return script->makeGenerator();
    case StrategyKind::None: break;
    }
    return std::make_unique<NoWatermarks>();
}

} // namespace wmlab
