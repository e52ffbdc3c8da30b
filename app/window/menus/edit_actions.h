#pragma once

class QMenu;
class QToolBar;
class QWidget;

namespace wmlab {

class Document;
class Tasks;

/// Undo, redo, and the edits of records. The Delete key acts on the selection while `views` has the focus.
void addEditActions(QMenu& menu, QToolBar& bar, QWidget& views, Document& document, Tasks& tasks);

} // namespace wmlab
