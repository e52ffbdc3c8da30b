#pragma once

#include "app/document/document.h"

#include <QWidget>

class QToolButton;

namespace wmlab {

/// The job as a row of boxes, streams and then stages, with the watermark on each edge at the playhead.
/// A click puts that part in focus. For a job of one stream and one stage it is not needed.
class JobStrip : public QWidget {
    Q_OBJECT

public:
    explicit JobStrip(Document& document);

    bool isNeeded() const { return m_needed; }
    QSize sizeHint() const override;

signals:
    void neededChanged(bool needed);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    class Box;
    struct Edge {
        const Box* from;
        const Box* to;
        QString label;
        /// It carries the watermark that the next stage goes by.
        bool heavy;
    };

    void refresh();
    void showStreams(const Run& run, Millis at);
    Box* boxAt(std::vector<Box*>& boxes, std::size_t index, const char* name);
    void arrange();

    Document& m_document;
    bool m_needed = false;
    std::vector<Box*> m_streams;
    std::vector<Box*> m_stages;
    Box* m_results;
    QToolButton* m_add;
    std::vector<Edge> m_edges;
};

} // namespace wmlab
