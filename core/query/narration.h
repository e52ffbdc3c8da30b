#pragma once

#include "core/engine/history/history_cursor.h"
#include "core/text/time_text.h"

namespace wmlab {

/// Short, plain-text phrases for what happened in a run, made on demand.
class Narrator {
public:
    /// Keeps a reference to `run`.
    explicit Narrator(const Run& run) : m_run(run), m_text(run.scenario()) {}

    const TimeText& text() const { return m_text; }

    /// `a 7 2.5 · partition 1`: its name, any value, and where it came from if there is a choice.
    QString record(std::size_t row) const;
    /// `joins window [0 s, 10 s)`, `late: window [0 s, 10 s) closed at 2.2 s`.
    QString outcome(std::size_t row) const;
    /// `watermark → 9.999 s`.
    QString step(std::size_t index) const;
    /// `window [0 s, 10 s) of a fires: count 2`.
    QString result(std::size_t index) const;
    /// `a 5 of orders joins a 7 of payments`.
    QString pair(std::size_t index) const;
    /// The window's bounds, or the timer's time.
    QString bounds(TimeWindow window) const;

    // Several lines of exact values.
    QString recordDetails(std::size_t row) const;
    QString windowDetails(std::size_t index, Millis at) const;
    QString stepDetails(std::size_t index) const;

    static QString fateName(Fate fate);

private:
    QString fate(std::size_t row) const;
    QString joined(std::size_t row) const;
    QString windowName(KeyId key, TimeWindow window) const;

    const Run& m_run;
    TimeText m_text;
};

} // namespace wmlab
