#include "core/engine/operators/window_operator.h"

#include <array>

namespace wmlab {
namespace {

class SessionOperator final : public WindowOperator {
public:
    SessionOperator(const Settings& settings, const Stage& stage)
        : WindowOperator(settings, stage), m_gap(stage.gap), m_forgetsWatermark(settings.flink == FlinkVersion::V1_20) {
    }

private:
    void onElement(const Element& element) override {
        LiveWindows& windows = m_keys[element.key];
        LiveWindow merged{element.time, element.time + m_gap, 0, 0, kNone};
        auto place = windows.lowerBound(merged.end + 1);
        m_parts.clear();
        for (auto before = place; before != windows.begin(); place = before) {
            --before;
            if (before->end < element.time)
                break;
            m_parts.insert(m_parts.begin(), *before);
        }
        if (m_parts.empty() && merged.end - 1 + m_lateness <= m_currentWatermark) {
            dropIfLate(element);
            return;
        }
        merge(merged, element);
        ++merged.count;
        merged.sum += element.sum;
        for (std::size_t part = 1; part < m_parts.size(); ++part)
            place = windows.erase(place);
        if (m_parts.empty())
            windows.insert(place, merged);
        else
            *place = merged;
        m_recorder.updateTotals(merged);
        m_recorder.assignSession(element.row, merged);
        callTrigger(merged, element);
    }

    /// Merges m_parts into the event's own session, and gives the result an index in the history.
    void merge(LiveWindow& merged, const Element& element) {
        for (const LiveWindow& part : m_parts) {
            merged = {std::min(merged.start, part.start), std::max(merged.end, part.end), merged.sum + part.sum,
                      merged.count + part.count, merged.index};
            // A session that has fired keeps its bounds in the history, so only one that has not can grow.
            if (part.end - 1 > m_currentWatermark && !m_trigger.hasFiredEarly(part.index))
                merged.index = std::min(merged.index, part.index);
        }
        if (m_parts.size() == 1 && merged.start == m_parts[0].start && merged.end == m_parts[0].end) {
            merged.index = m_parts[0].index;
            return;
        }
        if (merged.index == kNone)
            merged.index = open(element, {merged.start, merged.end}, m_parts.size()).index;
        else
            m_recorder.resize(merged.index, {merged.start, merged.end});
        for (const LiveWindow& part : m_parts) {
            if (part.index != merged.index)
                m_recorder.absorb(part.index, merged.index, element.row, arrivalOf(element));
        }
        m_trigger.onMerge(merged.index, m_parts, m_timers);
    }

    void flush() override { m_recorder.assignNoSession(m_rowsProcessed); }

    void initializeState(const Restored& restored) override {
        WindowOperator::initializeState(restored);
        // FLINK-36663: SQL's sessions decide lateness by the timers' watermark, which Flink 1.20 does not restore.
        if (m_forgetsWatermark)
            m_currentWatermark = kMinWatermark;
    }

    Millis m_gap;
    bool m_forgetsWatermark;
    /// The sessions that the event overlaps or touches, by start.
    std::vector<LiveWindow> m_parts;
};

class SessionType final : public StageType {
public:
    const char* title() const override { return QT_TRANSLATE_NOOP("Tr", "Session window"); }

    std::span<const StageField> fields() const override {
        static constexpr std::array kFields{StageField{"gap", &Stage::gap, QT_TRANSLATE_NOOP("Tr", "Gap"),
                                                       StageField::Range::Positive, StageField::Role::Required},
                                            kLatenessField};
        return kFields;
    }

    KeyedState keyedState() const override { return KeyedState::MergingWindows; }
    std::optional<WindowGrid> grid(const Stage& /*stage*/) const override { return std::nullopt; }
    TimeWindow windowFor(const Stage& stage, Millis time) const override { return {time, time + stage.gap}; }

    std::unique_ptr<StageOperator> makeOperator(const Settings& settings, const Stage& stage) const override {
        return std::make_unique<SessionOperator>(settings, stage);
    }
};

} // namespace

const StageType& sessionType() {
    static const SessionType type;
    return type;
}

} // namespace wmlab
