#pragma once

#include "core/query/windows.h"

#include <QStringList>

namespace wmlab {

/// What views write on windows. Each list runs from the fullest wording to the shortest, for a LabelPlacer.
/// A count is always one key's, as Flink emits it.
class WindowTexts {
public:
    /// Keeps a reference to `run`. If there are several keys the texts name them, unless each key has its own row.
    explicit WindowTexts(const Run& run, bool hasRowPerKey = false)
        : m_run(run), m_namesKeys(!hasRowPerKey && run.keys().size() > 1) {}

    bool namesKeys() const { return m_namesKeys; }
    /// Whether it is open, closed or fired, and with what.
    QStringList state(const WindowBox& box) const;
    /// For results of extraFirings() that happened together. Either all are early, or none is.
    QStringList extra(std::span<const std::size_t> results) const;

private:
    enum class Firing { First, Early, Again };

    QString firingText(Firing firing, KeyId key, std::size_t count) const;
    QStringList firedState(const WindowBox& box) const;

    const Run& m_run;
    bool m_namesKeys;
};

} // namespace wmlab
