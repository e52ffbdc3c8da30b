#include "app/views/number_line_view.h"

#include "core/base/limits.h"
#include "core/text/time_text.h"

#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace wmlab {
namespace {

bool delayAppliesTo(const Document& document, std::size_t stream) {
    return document.focus().stream.value_or(stream) == stream &&
           document.settings().streams[stream].strategy.usesDelay();
}

} // namespace

void NumberLineView::paint(QPainter& painter, const ViewState& state, const ViewMoment& moment, HitMap& hits) {
    m_places = paintNumberLine(painter, *document().run(), state, moment, hits,
                               m_drag ? std::optional(m_drag->axis) : std::nullopt);
}

std::optional<Millis> NumberLineView::delay() const {
    const Settings& settings = document().settings();
    for (std::size_t stream = 0; settings.time == TimeCharacteristic::Event && stream < settings.streams.size();
         ++stream) {
        if (delayAppliesTo(document(), stream))
            return settings.streams[stream].strategy.delay;
    }
    return std::nullopt;
}

void NumberLineView::setDelay(Millis delay) {
    Settings settings = document().settings();
    for (std::size_t stream = 0; stream < settings.streams.size(); ++stream) {
        if (delayAppliesTo(document(), stream))
            settings.streams[stream].strategy.delay = std::clamp<Millis>(delay, 0, limits::kDuration);
    }
    if (settings != document().settings())
        document().editSettings(tr("Watermark delay"), settings, "watermark");
}

Millis NumberLineView::roundStep() const {
    constexpr double kLeastPixels = 8;
    return roundDuration(kLeastPixels * m_places.millisPerPixel);
}

bool NumberLineView::isOnWatermark(QPointF point) const {
    const Millis watermark = document().run()->watermarkAt(document().playhead());
    return delay() && watermark != kMinWatermark && watermark != kMaxWatermark &&
           std::ranges::any_of(m_places.handles, [point](const QRectF& handle) { return handle.contains(point); });
}

void NumberLineView::mousePressEvent(QMouseEvent* event) {
    endDrag();
    if (event->button() == Qt::LeftButton && isOnWatermark(event->position()))
        m_drag = {event->position().x(), *delay(), m_places.axis};
    AnimatedView::mousePressEvent(event);
}

void NumberLineView::mouseMoveEvent(QMouseEvent* event) {
    if (!m_drag) {
        setCursor(isOnWatermark(event->position()) ? Qt::SplitHCursor : Qt::ArrowCursor);
        AnimatedView::mouseMoveEvent(event);
        return;
    }
    const double moved = (m_drag->grabbedAt - event->position().x()) * m_places.millisPerPixel;
    const auto step = static_cast<double>(roundStep());
    // A small movement during a click changes nothing.
    const double wanted = std::round((static_cast<double>(m_drag->delay) + moved) / step) * step;
    setDelay(std::abs(moved) < step / 2 ? m_drag->delay : TimeAxis{}.timeAt(wanted));
    if (const std::optional<Millis> now = delay())
        QToolTip::showText(event->globalPosition().toPoint(), tr("watermark delay %1").arg(durationText(*now)), this);
}

void NumberLineView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    endDrag();
}

void NumberLineView::hideEvent(QHideEvent* /*event*/) {
    endDrag();
}

void NumberLineView::endDrag() {
    if (m_drag) {
        m_drag.reset();
        document().endGesture();
        update();
    }
}

void NumberLineView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const std::optional<Millis> now = delay();
    if (m_drag && key == Qt::Key_Escape) {
        setDelay(m_drag->delay);
        endDrag();
    } else if (now && event->modifiers().testFlag(Qt::ControlModifier) &&
               (key == Qt::Key_Left || key == Qt::Key_Right)) {
        // A key that is held down makes one undo step.
        if (!event->isAutoRepeat())
            document().endGesture();
        const Millis step = roundStep();
        setDelay(key == Qt::Key_Left ? (*now / step + 1) * step : (*now - 1) / step * step);
    } else {
        event->ignore();
    }
}

} // namespace wmlab
