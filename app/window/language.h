#pragma once

#include "core/text/option.h"

#include <QString>

namespace wmlab {

/// "en" or "zh"; empty to follow the system. It is remembered.
QString chosenLanguage();
void chooseLanguage(const QString& language);

/// Sets the default QLocale and installs its translations. Text that is already on screen stays as it is.
void applyLanguage(const QString& language, Audience audience = Audience::CommandLine);

} // namespace wmlab
