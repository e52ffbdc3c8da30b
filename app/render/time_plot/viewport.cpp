#include "app/render/time_plot/viewport.h"

#include "core/query/lanes.h"
#include "core/query/stragglers.h"

namespace wmlab {
namespace {

constexpr double kLeastSpan = 20;
constexpr double kGreatestSpan = 0x1p64;
constexpr double kLiveSpan = 60 * kSecond;

void zoom(TimeAxis& axis, double factor, double around) {
    // Far from the origin, doubles cannot tell neighbouring milliseconds apart.
    const double least = std::max(kLeastSpan, std::abs(around) * 1e-12);
    factor = std::clamp(axis.span() * factor, least, kGreatestSpan) / axis.span();
    axis.lower = around + (axis.lower - around) * factor;
    axis.upper = around + (axis.upper - around) * factor;
}

void pan(TimeAxis& axis, double distance) {
    axis.lower += distance;
    axis.upper += distance;
    zoom(axis, 1, axis.lower);
}

void widen(TimeAxis& axis, const TimeAxis& kept) {
    const double shift = axis.offsetOf(kept.origin);
    axis.lower = std::min(axis.lower, kept.lower + shift);
    axis.upper = std::max(axis.upper, kept.upper + shift);
}

} // namespace

void Viewport::update(const Run& run, bool isLive, Millis playhead) {
    if (m_frozen)
        return;
    updateAcross(run, isLive, playhead);
    if (m_kept && !m_heldAcross)
        widen(m_frame.across, m_kept->across);
    if (m_heldUp)
        return;
    m_fit = fitValues(run, m_frame.lag, m_frame.firstAt(), m_frame.lastAt());
    TimeAxis& up = m_frame.up;
    up.origin = m_fit.median;
    const std::optional<TimeWindow> wide =
        m_frame.lag ? wideLags(run, m_fit, m_frame.firstAt(), m_frame.lastAt()) : std::nullopt;
    m_frame.isBent = wide.has_value();
    if (wide && !areDifferentClocks(m_fit.median))
        up.origin = 0;
    const double lowest = m_frame.offsetOfValue(wide.value_or(m_fit.shown).start);
    const double highest = m_frame.offsetOfValue(wide.value_or(m_fit.shown).end);
    const double margin = std::max(0.06 * (highest - lowest), kLeastSpan);
    up.lower = lowest - margin;
    up.upper = highest + margin;
    if (m_kept && !m_heldAcross && !m_kept->isBent && !wide)
        widen(up, m_kept->up);
}

void Viewport::updateAcross(const Run& run, bool isLive, Millis playhead) {
    TimeAxis& across = m_frame.across;
    across.origin = run.settings().start;
    const double end = across.offsetOf(endOfActivity(run));
    if (isLive && !m_panned) {
        const double span = m_heldAcross ? across.span() : std::clamp(end * 1.02, 10.0 * kSecond, kLiveSpan);
        across.upper = std::max(across.offsetOf(playhead), 0.98 * span);
        across.lower = across.upper - span;
    } else if (!m_heldAcross) {
        across.upper = std::max(end, run.input().empty() ? 10.0 * kSecond : kLeastSpan);
        across.lower = -0.02 * across.upper;
        across.upper *= 1.025;
    }
}

void Viewport::reset() {
    m_heldAcross = m_heldUp = m_panned = false;
    letGo();
}

void Viewport::zoomAcross(double factor, double x) {
    m_heldAcross = true;
    zoom(m_frame.across, factor, m_frame.offsetAtX(x));
}

void Viewport::zoomUp(double factor, double y) {
    m_heldUp = true;
    zoom(m_frame.up, factor, m_frame.offsetAtY(y));
}

void Viewport::panAcross(double pixels) {
    m_heldAcross = m_panned = true;
    pan(m_frame.across, -pixels * m_frame.across.span() / m_frame.area.width());
}

void Viewport::panUp(double pixels) {
    m_heldUp = true;
    pan(m_frame.up, pixels * m_frame.up.span() / m_frame.area.height());
}

void Viewport::bringIntoSight(Millis at) {
    if (m_heldAcross && (at < m_frame.firstAt() || at > m_frame.lastAt())) {
        pan(m_frame.across, m_frame.across.offsetOf(at) - (m_frame.across.lower + m_frame.across.upper) / 2);
        m_heldUp = false;
    }
}

} // namespace wmlab
