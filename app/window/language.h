#pragma once

#include <QString>

#include <functional>

namespace wmlab {

/// "en" or "zh"; empty to follow the system. It is remembered.
QString chosenLanguage();
void chooseLanguage(const QString& language);

/// Messages name flags on the command line, and controls in the window.
enum class Audience { CommandLine, Window };

/// Sets the default QLocale and installs its translations. Text that is already on screen stays as it is.
void applyLanguage(const QString& language, Audience audience = Audience::CommandLine);

/// Does the work in another language, and then goes back to the one in force.
void inLanguage(const QString& language, const std::function<void()>& work);

} // namespace wmlab
