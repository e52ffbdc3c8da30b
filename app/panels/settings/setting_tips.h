#pragma once

#include <QString>

namespace wmlab {

/// The tooltip of the settings form's row of this name: what the setting does, and the Flink call or option that it
/// stands for. Empty for a row that is no setting.
QString settingTip(const QString& name);

} // namespace wmlab
