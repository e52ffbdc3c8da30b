#pragma once

class QMenu;
class QWidget;

namespace wmlab {

/// The list of keys and typed lines, and About.
void addHelpActions(QMenu& menu, QWidget& window);

} // namespace wmlab
