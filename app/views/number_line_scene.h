#pragma once

#include "app/views/colouring.h"
#include "app/views/hit_map.h"
#include "app/views/label_placer.h"
#include "app/views/view_state.h"

#include <functional>

namespace wmlab {

/// A join on the Number line: a line for each stream with its rows by time, and the pairs between them.
struct NumberLineJoin {
    QPainter& painter;
    const Theme& theme;
    const Run& run;
    const ViewState& state;
    const Colouring& colouring;
    LabelPlacer& labels;
    HitMap& hits;
    std::function<double(Millis)> x;

    void draw(const QRectF& room, Millis at) const;
};

} // namespace wmlab
