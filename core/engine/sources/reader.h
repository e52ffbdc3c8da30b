#pragma once

#include "core/engine/sources/operator_input.h"

namespace wmlab {

/// One source subtask: it combines its partitions and tells the operator's input of each change.
/// Its partitions are numbered from 0 here, as "splits".
class Reader {
public:
    /// Keeps references to `now`, `next` and `history`.
    Reader(const Settings& settings, ReaderId id, const JobPosition& now, OperatorInput& next, StreamHistory& history);

    // From a partition's generator or the source itself. On a tick, combining waits until all have spoken.
    void splitWatermark(std::size_t split, Millis watermark);
    void splitIdle(std::size_t split);
    void combine();

    // From the main generator or, under placement `operator`, the only one.
    void mainWatermark(Millis watermark);
    void mainIdle();
    void mainActive() { sendStatus(false); }

    void addSplit(std::size_t split);
    /// `why` is NotBegun or Ended.
    void removeSplit(std::size_t split, SourcePhase why);
    /// After this it sends nothing more.
    void finish();

    // Alignment.
    /// The watermark that it reports to the alignment coordinator, if it has one.
    std::optional<Millis> report() const;
    /// Returns whether the limit changed.
    bool setLimit(Millis limit) { return std::exchange(m_limit, limit) != limit; }
    bool isAboveLimit(std::size_t split) const { return m_splits.partial(split).watermark > m_limit; }
    /// The whole reader is paused.
    bool waitsForAlignment() const { return m_sent.watermark > m_limit && !m_finished; }
    bool isPaused(std::size_t split) const { return isAboveLimit(split) || waitsForAlignment(); }

    ReaderId id() const { return m_id; }
    std::size_t partitionOf(std::size_t split) const { return m_id.reader + split * m_readerCount; }

    // These write a step of history if the state has changed since the last.
    void recordSplit(std::size_t split);
    void recordSent();

    /// This reader as the holder of the watermark.
    WatermarkHolder hold() const;

private:
    using State = CombinedWatermark::Partial;

    void send(Millis watermark);
    void sendStatus(bool idle);
    void record(Column<SourceState>& steps, const State& state, bool paused) const;

    ReaderId m_id;
    std::size_t m_readerCount;
    const JobPosition& m_now;
    OperatorInput& m_next;
    StreamHistory& m_history;
    CombinedWatermark m_splits;
    State m_sent;
    Millis m_limit = kMaxWatermark;
    bool m_finished = false;
    bool m_mainIdle = true;
    bool m_splitsIdle = true;
};

} // namespace wmlab
