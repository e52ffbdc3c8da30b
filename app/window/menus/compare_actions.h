#pragma once

class QMenu;
class QToolBar;

namespace wmlab {

class Pin;

/// Pinning a run, and holding one version of Flink against the other. The menu owns the actions.
void addCompareActions(QMenu& menu, QToolBar& tools, Pin& pin);

} // namespace wmlab
