#include "app/widgets/plain_table.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace wmlab {

PlainTable::PlainTable() {
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setFrameShape(QFrame::NoFrame);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
}

void PlainTable::keyPressEvent(QKeyEvent* event) {
    // These only move within a row, so they go on to the playhead.
    if (event->modifiers() == Qt::NoModifier &&
        QList<int>{Qt::Key_Space, Qt::Key_Home, Qt::Key_End}.contains(event->key()))
        event->ignore();
    else
        QTableView::keyPressEvent(event);
}

} // namespace wmlab
