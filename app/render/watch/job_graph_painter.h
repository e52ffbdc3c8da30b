#pragma once

#include "app/render/theme.h"
#include "core/watch/holders.h"

#include <QPainter>

namespace wmlab {

/// A watched job's vertices as boxes, with the last watermark that was seen on each edge.
class JobGraphPainter {
public:
    JobGraphPainter() = default;
    JobGraphPainter(const Observation& observation, const Holdup& holdup);

    void paint(QPainter& painter, const Theme& theme, std::size_t chosenVertex) const;
    std::size_t vertexCount() const { return m_nodes.size(); }
    QRect boxOf(std::size_t vertex, const Theme& theme) const;

private:
    struct Node {
        Vertex vertex;
        int column;
        int row;
        QString watermark;
        bool holdsWatermark;
    };

    void drawEdge(QPainter& painter, const Theme& theme, std::size_t from, std::size_t to) const;
    void drawBox(QPainter& painter, const Theme& theme, std::size_t vertex, bool isChosen) const;

    std::vector<Node> m_nodes;
};

} // namespace wmlab
