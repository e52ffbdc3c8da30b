#pragma once

#include "app/document/document.h"

#include <QWidget>

namespace wmlab {

/// One picture of the document's run at its playhead.
class View : public QWidget {
    Q_OBJECT

public:
    explicit View(Document& document) : m_document(document) {}

    /// Draws it at its present size, in vectors where the device has them.
    virtual void drawTo(QPaintDevice& device) { render(&device); }
    /// False if it is made from the settings alone, and so is never out of date.
    virtual bool showsRun() const { return true; }
    /// False while it waits for background work of its own.
    virtual bool isReady() const { return true; }
    /// Undoes zooming and panning.
    virtual void fit() {}

protected:
    Document& document() const { return m_document; }
    /// Shows a selection's exact values beside the mouse, or hides them if nothing is selected.
    void showDetails(Selection selection, const QPoint& globalPosition);

private:
    Document& m_document;
};

struct ViewKind {
    /// As in `wmlab render --view` and in lessons.
    QString id;
    QString title;
    View* (*make)(Document&);
};

/// In the order of the tabs.
std::vector<ViewKind> viewKinds();

} // namespace wmlab
