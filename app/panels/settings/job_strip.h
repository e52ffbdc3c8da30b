#pragma once

#include "app/document/document.h"

#include <QWidget>

class QToolButton;

namespace wmlab {

/// The job as a row of boxes, streams and then operators, with the watermark on each edge at the playhead.
/// A click puts that part in focus.
class JobStrip : public QWidget {
    Q_OBJECT

public:
    explicit JobStrip(Document& document);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    class Box;
    struct Edge {
        const Box* from;
        const Box* to;
        QString label;
        /// The next operator takes its watermark from this edge.
        bool isBold;
    };

    void refresh();
    void showStreams(const Run& run, Millis at);
    Box* boxAt(std::vector<Box*>& boxes, std::size_t index, const char* name);
    void arrange();

    Document& m_document;
    std::vector<Box*> m_streams;
    std::vector<Box*> m_stages;
    Box* m_results;
    QToolButton* m_add;
    std::vector<Edge> m_edges;
};

} // namespace wmlab
