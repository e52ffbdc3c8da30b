#pragma once

#include "core/model/settings.h"

#include <QStringList>

namespace wmlab {

/// The difference between two settings, in the terms that fixes use.
struct SettingChanges {
    /// `Idleness timeout 5 s`.
    QString label;
    /// Sentences on what the changes cost on any input.
    QStringList risks;
    bool changesIdleness = false;
};

/// Both must have the same number of streams.
SettingChanges describeChanges(const Settings& from, const Settings& to);

} // namespace wmlab
