#pragma once

#include "core/query/windows.h"

#include <QStringList>

namespace wmlab {

/// What views write on windows. Each list runs from the fullest wording to the shortest, for a LabelPlacer.
/// A count is always one key's, as Flink emits it.
class WindowTexts {
public:
    /// Keeps a reference to `run`. Keys are named if there are several, unless `tellsKey` says that a window's place in
    /// the picture already shows its key.
    explicit WindowTexts(const Run& run, bool tellsKey = false)
        : m_run(run), m_namesKeys(!tellsKey && run.keys().size() > 1) {}

    bool namesKeys() const { return m_namesKeys; }
    /// Whether it is open, closed or fired, and with what.
    QStringList state(const WindowBox& box) const;
    /// Some of extraFirings() that happened together, and are all early or all not.
    QStringList extra(std::span<const std::size_t> results) const;

private:
    QString keyName(KeyId key) const;
    QStringList firing(const WindowBox& box) const;

    const Run& m_run;
    bool m_namesKeys;
};

} // namespace wmlab
