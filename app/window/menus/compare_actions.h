#pragma once

class QMenu;
class QToolBar;

namespace wmlab {

class Baseline;

/// Pinning a run, and holding one version of Flink against the other. The menu owns the actions.
void addCompareActions(QMenu& menu, QToolBar& tools, Baseline& pin);

} // namespace wmlab
