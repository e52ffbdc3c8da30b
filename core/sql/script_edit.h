#pragma once

#include "core/model/settings.h"

#include <QStringList>

#include <map>

namespace wmlab {

struct EditedScript {
    QString text;
    /// By line, from 0, the paths of the settings that it says.
    std::map<qsizetype, QStringList> settings;
};

/// The user's own script, changed only where the settings have been since. Nothing if there is no script, or if no such
/// change gives the settings.
std::optional<EditedScript> editedScript(const Settings& settings);

} // namespace wmlab
