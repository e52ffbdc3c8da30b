#pragma once

#include "core/engine/run.h"
#include "core/text/time_text.h"

namespace wmlab {

/// The parts of a placeholder such as `count 10000 a:ms`. The name is empty if the syntax is wrong.
struct PlaceholderParts {
    explicit PlaceholderParts(const QString& placeholder);

    QString name;
    std::optional<Millis> number;
    std::optional<QString> key;
    QString unit;
};

/// The values of a run at one processing time, by the names that lessons use: `late`, `ts 3`, `count 10000`.
/// They are not translated. All but valueIfAny() throw InputError, with no place, if the run has no such value.
class RunValues {
public:
    /// Keeps a reference to `run`.
    RunValues(const Run& run, Millis at) : m_run(run), m_at(at), m_text(run.scenario()) {}

    QString value(const QString& placeholder) const;
    std::optional<QString> valueIfAny(const QString& placeholder) const;
    /// The text with each `{placeholder}` replaced by its value.
    QString fill(const QString& text) const;

    /// Checks that the input has that record.
    std::size_t record(Millis number) const;
    /// The newest window that starts there, or timer for that time; of any key if none is given.
    std::size_t window(Millis start, const std::optional<QString>& key) const;

private:
    /// The four functions below return nothing for a name that they do not know.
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
