#pragma once

#include "core/query/lanes.h"

#include <QPolygonF>

namespace wmlab {

/// Where the Dataflow view puts the parts of a job. Of a large job it keeps those that are furthest behind.
struct DataflowLayout {
    struct Node {
        Lane lane;
        QRectF rect;
        /// For a partition, the index of its reader's node.
        std::size_t reader = 0;
    };

    /// `run` is at its first stage. `line` is the height of a line of text.
    DataflowLayout(const Run& run, Millis at, const QRectF& page, double line);

    /// The page's width in layout units, of which a job of one stage takes 100.
    static double unitsFor(const Run& run) { return run.stageCount() > 1 ? 112 : 100; }
    /// The edge by which a stage's results and watermarks leave it, for the next stage or the main output.
    /// Of the first stage, it begins where the edges of the subtasks meet.
    QPolygonF edgeAfter(std::size_t stage) const;

    std::vector<Node> partitions;
    std::vector<Node> readers;
    /// Of the first stage.
    std::vector<QRectF> subtasks;
    /// One box for each of the others, from top to bottom.
    std::vector<QRectF> laterStages;
    QRectF mainOutput;
    /// Null if there are several stages, since each has its own.
    QRectF sideOutput;
    /// Where a reader's one edge fans out to all subtasks.
    double fanX = 0;
    double rowHeight = 0;
    bool isPartial = false;

private:
    void placeLaterStages(std::size_t count, const QRectF& column, double line);

    /// Where the first stage's edges meet, and the height at which they go on to the second.
    QPointF m_meeting;
    double m_bridgeY = 0;
};

} // namespace wmlab
