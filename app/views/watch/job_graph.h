#pragma once

#include "core/watch/holders.h"

#include <QWidget>

namespace wmlab {

/// A watched job's vertices, with the last watermark seen on each edge. A click or an arrow key chooses one.
class JobGraphView : public QWidget {
    Q_OBJECT

public:
    JobGraphView();
    void present(const Observation& observation, const Holdup& holders, std::size_t chosen);
    QRect boxOf(std::size_t vertex) const;

signals:
    void chosen(std::size_t vertex);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Node {
        Vertex vertex;
        /// Its column and row.
        QPoint place;
        QString watermark;
        bool holds = false;
    };

    std::vector<Node> m_nodes;
    std::size_t m_chosen = 0;
};

} // namespace wmlab
