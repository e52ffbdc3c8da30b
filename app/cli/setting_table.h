#pragma once

#include "core/model/scenario.h"

#include <QStringList>

#include <functional>

namespace wmlab {

using Edit = std::function<void(Scenario&)>;

/// A flag that changes a setting.
struct SettingFlag {
    const char* name;
    /// Empty for a flag without a value.
    const char* valueName;
    QString help;
    /// The last parts of the JSON paths that it sets, so that an error at such a path can name the flag.
    QStringList paths;
    std::function<Edit(const QString& value)> parse;
    /// Each time that it is given counts, and not only the last.
    bool repeats = false;
};

/// With the titles of their groups in --help, and in the order in which they apply: the narrower flags come after
/// --parallelism.
std::vector<std::pair<QString, std::vector<SettingFlag>>> settingGroups();

/// A whole number from 1. Throws InputError.
int parseCount(const QString& text);

} // namespace wmlab
