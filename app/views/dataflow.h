#pragma once

#include "app/views/animated_view.h"

namespace wmlab {

/// The job at the playhead as boxes and edges: records go to one subtask, and watermarks to all.
class Dataflow : public AnimatedView {
    Q_OBJECT

public:
    using AnimatedView::AnimatedView;

protected:
    void paint(QPainter& painter, const Theme& theme, HitMap& hits) override;

private:
    class Drawing;
};

} // namespace wmlab
