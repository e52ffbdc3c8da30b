#pragma once

class QMenu;
class QToolBar;

namespace wmlab {

class Baseline;

/// Comparing with a baseline, with the other version of Flink, or with the other API. The menu owns the actions.
void addCompareActions(QMenu& menu, QToolBar& tools, Baseline& baseline);

} // namespace wmlab
