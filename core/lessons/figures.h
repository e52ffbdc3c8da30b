#pragma once

#include "core/engine/run.h"
#include "core/text/time_text.h"

namespace wmlab {

/// `count 10000 a:ms`, taken apart. The name is empty if it is not written so.
struct FigureName {
    explicit FigureName(const QString& figure);

    QString name;
    std::optional<Millis> number;
    std::optional<QString> key;
    QString unit;
};

/// The figures of a run as it stood at some time, by the names that lessons use: `late`, `ts 3`, `count 10000`.
/// They read the same in every language. All functions throw InputError, with no place, if the run has no such thing.
class Figures {
public:
    /// Keeps a reference to `run`.
    Figures(const Run& run, Millis at) : m_run(run), m_at(at), m_text(run.scenario()) {}

    QString value(const QString& figure) const;
    /// The text with each `{figure}` replaced.
    QString fill(const QString& text) const;

    /// Checks that the input has that record.
    std::size_t record(Millis number) const;
    /// The newest window that starts there, or timer for that time; of any key if none is given.
    std::size_t window(Millis start, const std::optional<QString>& key) const;

private:
    /// The four functions below return nothing for a name that is not theirs.
    using Text = std::optional<QString>;

    Text ofRun(const QString& name, const QString& unit) const;
    Text ofRecord(const QString& name, Millis number, const QString& unit) const;
    Text ofWindow(const QString& name, Millis start, const std::optional<QString>& key, const QString& unit) const;
    Text ofInput(const QString& name, Millis number, const QString& unit) const;
    QString time(Millis time, const QString& unit) const;

    const Run& m_run;
    Millis m_at;
    TimeText m_text;
};

} // namespace wmlab
