#pragma once

#include "core/query/lanes.h"

#include <QRectF>

namespace wmlab {

/// Where the Dataflow view puts the parts of a job. Of a large job it keeps the first parts and the holder.
struct DataflowLayout {
    struct Node {
        Lane lane;
        QRectF rect;
        /// For a partition, the index of its reader's node.
        std::size_t reader = 0;
    };

    DataflowLayout(const Run& run, Millis at, const QRectF& page);

    std::vector<Node> partitions;
    std::vector<Node> readers;
    std::vector<QRectF> subtasks;
    QRectF mainOutput;
    QRectF sideOutput;
    /// Where a reader's one edge fans out to all subtasks.
    double fanX = 0;
    double rowHeight = 0;
    bool isPartial = false;
};

} // namespace wmlab
