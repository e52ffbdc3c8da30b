#pragma once

#include <QString>

namespace wmlab {

class Pin;
struct Scene;

/// The other run's watermark, to be drawn under the present one.
void drawGhost(const Scene& scene, const Pin& pin);
/// A diamond around each event whose fate differs.
void drawChangedFates(const Scene& scene, const Pin& pin);
/// What those two mean, for the legend. Empty while nothing is compared.
QString comparisonNote(const Pin& pin);

} // namespace wmlab
