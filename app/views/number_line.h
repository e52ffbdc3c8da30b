#pragma once

#include "app/views/animated_view.h"

namespace wmlab {

/// The whiteboard picture at the playhead: event time across, windows as buckets, the watermark sweeping right.
class NumberLine : public AnimatedView {
    Q_OBJECT

public:
    using AnimatedView::AnimatedView;

protected:
    void paint(QPainter& painter, const Theme& theme, HitMap& hits) override;

private:
    class Drawing;
};

} // namespace wmlab
