#pragma once

#include "core/engine/history_cursor.h"
#include "core/io/time_text.h"

namespace wmlab {

/// Short, plain-text phrases for what happened in a run, made on demand.
class Narrator {
public:
    /// Keeps a reference to `run`.
    explicit Narrator(const Run& run) : m_run(run), m_text(run.scenario()) {}

    const TimeText& text() const { return m_text; }

    /// The record as one might have typed it.
    QString record(std::size_t row) const;
    /// `joins window [0 s, 10 s)`, `late: window [0 s, 10 s) closed at 2.2 s`.
    QString outcome(std::size_t row) const;
    /// `watermark → 9.999 s`.
    QString step(std::size_t index) const;
    /// `window [0 s, 10 s) of a fires: count 2`.
    QString result(std::size_t index) const;
    /// The window's bounds, or the timer's time.
    QString bounds(TimeWindow window) const;

    // Several lines of exact values.
    QString recordDetails(std::size_t row) const;
    QString windowDetails(std::size_t index, Millis at) const;
    QString stepDetails(std::size_t index) const;

    static QString fateName(Fate fate);

private:
    QString joined(std::size_t row) const;

    const Run& m_run;
    TimeText m_text;
};

} // namespace wmlab
