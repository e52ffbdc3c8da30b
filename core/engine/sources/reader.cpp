#include "core/engine/sources/reader.h"

namespace wmlab {

Reader::Reader(const Settings& settings, ReaderId id, const JobPosition& now, OperatorInput& next,
               StreamHistory& history)
    : m_id(id), m_readerCount(history.readers.size()), m_now(now), m_next(next), m_history(history),
      m_splits((history.partitions.size() + m_readerCount - 1 - id.reader) / m_readerCount, settings.flink) {}

void Reader::splitWatermark(std::size_t split, Millis watermark) {
    const bool rose = m_splits.setWatermark(split, watermark);
    if (m_now.cause != StepCause::PeriodicEmit && rose && watermark > m_splits.watermark())
        combine();
}

void Reader::splitIdle(std::size_t split) {
    m_splits.setIdle(split, true);
    if (m_now.cause != StepCause::PeriodicEmit)
        combine();
}

void Reader::combine() {
    if (m_splits.empty())
        return;
    if (m_splits.combine()) {
        m_splitsIdle = false;
        send(m_splits.watermark());
    }
    if (m_splits.allIdle()) {
        m_splitsIdle = true;
        if (m_mainIdle)
            sendStatus(true);
    }
}

void Reader::mainWatermark(Millis watermark) {
    m_mainIdle = false;
    send(watermark);
}

void Reader::mainIdle() {
    m_mainIdle = true;
    if (m_splitsIdle)
        sendStatus(true);
}

void Reader::addSplit(std::size_t split) {
    m_splits.add(split);
    m_history.partitions[partitionOf(split)].push(
        {m_now.at, kMinWatermark, m_now.records, false, false, SourcePhase::Reset});
}

void Reader::removeSplit(std::size_t split, SourcePhase why) {
    m_splits.remove(split);
    const Millis watermark = why == SourcePhase::Ended ? kMaxWatermark : kMinWatermark;
    m_history.partitions[partitionOf(split)].push({m_now.at, watermark, m_now.records, true, false, why});
}

void Reader::finish() {
    sendStatus(false);
    send(kMaxWatermark);
    m_finished = true;
}

std::optional<Millis> Reader::report() const {
    if (m_sent.watermark == kMinWatermark)
        return std::nullopt;
    return m_sent.idle ? kMaxWatermark : m_sent.watermark;
}

void Reader::send(Millis watermark) {
    if (watermark <= m_sent.watermark)
        return;
    sendStatus(false);
    m_sent.watermark = watermark;
    m_next.inputWatermark(m_id, watermark);
}

void Reader::sendStatus(bool idle) {
    if (!m_finished && std::exchange(m_sent.idle, idle) != idle)
        m_next.inputStatus(m_id, idle);
}

void Reader::recordSplit(std::size_t split) {
    record(m_history.partitions[partitionOf(split)], m_splits.partial(split), isPaused(split));
}

void Reader::recordSent() {
    record(m_history.readers[m_id.reader], m_sent, false);
}

void Reader::record(Column<SourceState>& steps, const State& state, bool paused) const {
    const State last = steps.empty() ? State{} : State{steps.back().watermark, steps.back().idle};
    if (state == last && paused == (!steps.empty() && steps.back().paused))
        return;
    steps.push({m_now.at, state.watermark, m_now.records, state.idle, paused, SourcePhase::Running});
    // Many histories grow at once, more than the processor's own prefetching can follow.
    __builtin_prefetch(&steps.back() + 8, 1);
}

WatermarkHolder Reader::hold() const {
    WatermarkHolder hold{m_now.at, m_sent.watermark, static_cast<std::int16_t>(m_id.stream),
                         static_cast<std::int16_t>(m_id.reader)};
    if (const std::optional<std::size_t> split = m_splits.holder()) {
        hold.watermark = m_splits.partial(*split).watermark;
        hold.partition = static_cast<std::int16_t>(partitionOf(*split));
    }
    return hold;
}

} // namespace wmlab
