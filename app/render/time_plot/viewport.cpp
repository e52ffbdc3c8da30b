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
    updateHorizontal(run, isLive, playhead);
    if (m_kept && !m_isHorizontalManual)
        widen(m_axes.horizontal, m_kept->horizontal);
    if (m_isVerticalManual)
        return;
    m_fit = fitValues(run, m_axes.isLag, m_axes.firstAt(), m_axes.lastAt());
    TimeAxis& vertical = m_axes.vertical;
    vertical.origin = m_fit.median;
    const std::optional<TimeWindow> wide =
        m_axes.isLag ? wideLags(run, m_fit, m_axes.firstAt(), m_axes.lastAt()) : std::nullopt;
    m_axes.isLogarithmic = wide.has_value();
    if (wide && !areDifferentClocks(m_fit.median))
        vertical.origin = 0;
    const double lowest = m_axes.offsetOfValue(wide.value_or(m_fit.shown).start);
    const double highest = m_axes.offsetOfValue(wide.value_or(m_fit.shown).end);
    const double margin = std::max(0.06 * (highest - lowest), kLeastSpan);
    vertical.lower = lowest - margin;
    vertical.upper = highest + margin;
    if (m_kept && !m_isHorizontalManual && !m_kept->isLogarithmic && !wide)
        widen(vertical, m_kept->vertical);
}

void Viewport::updateHorizontal(const Run& run, bool isLive, Millis playhead) {
    TimeAxis& horizontal = m_axes.horizontal;
    horizontal.origin = run.settings().start;
    const double end = horizontal.offsetOf(endOfActivity(run));
    if (isLive && !m_panned) {
        const double span =
            m_isHorizontalManual ? horizontal.span() : std::clamp(end * 1.02, 10.0 * kSecond, kLiveSpan);
        horizontal.upper = std::max(horizontal.offsetOf(playhead), 0.98 * span);
        horizontal.lower = horizontal.upper - span;
    } else if (!m_isHorizontalManual) {
        horizontal.upper = std::max(end, run.input().empty() ? 10.0 * kSecond : kLeastSpan);
        horizontal.lower = -0.02 * horizontal.upper;
        horizontal.upper *= 1.025;
    }
}

void Viewport::reset() {
    m_isHorizontalManual = m_isVerticalManual = m_panned = false;
    releaseVisibleRange();
}

void Viewport::zoomHorizontally(double factor, double x) {
    m_isHorizontalManual = true;
    zoom(m_axes.horizontal, factor, m_axes.offsetAtX(x));
}

void Viewport::zoomVertically(double factor, double y) {
    m_isVerticalManual = true;
    zoom(m_axes.vertical, factor, m_axes.offsetAtY(y));
}

void Viewport::panHorizontally(double pixels) {
    m_isHorizontalManual = m_panned = true;
    pan(m_axes.horizontal, -pixels * m_axes.horizontal.span() / m_axes.area.width());
}

void Viewport::panVertically(double pixels) {
    m_isVerticalManual = true;
    pan(m_axes.vertical, pixels * m_axes.vertical.span() / m_axes.area.height());
}

void Viewport::scrollTo(Millis at) {
    if (m_isHorizontalManual && (at < m_axes.firstAt() || at > m_axes.lastAt())) {
        pan(m_axes.horizontal,
            m_axes.horizontal.offsetOf(at) - (m_axes.horizontal.lower + m_axes.horizontal.upper) / 2);
        m_isVerticalManual = false;
    }
}

} // namespace wmlab
