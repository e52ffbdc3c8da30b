#include "app/render/incomplete_mark.h"

#include "core/sql/left_out.h"

#include <QPainter>

namespace wmlab {

Picture markedIfIncomplete(const Picture& picture, const Scenario& scenario, const Theme& theme) {
    if (isComplete(scenario))
        return picture;
    const auto paint = [picture, theme](QPainter& painter) {
        constexpr int kAlignment = static_cast<int>(Qt::AlignCenter) | Qt::TextWordWrap;
        const QRectF whole(QPointF(), picture.size);
        painter.fillRect(whole, theme.background);
        painter.setFont(theme.bold);
        painter.setPen(theme.dropped);
        const double height =
            painter.boundingRect(whole, kAlignment, LeftOut::headline()).height() + theme.lineHeight() / 2;
        painter.drawText(QRectF(0, 0, whole.width(), height), kAlignment, LeftOut::headline());
        const double scale = 1 - height / whole.height();
        painter.translate(whole.width() * (1 - scale) / 2, height);
        painter.scale(scale, scale);
        picture.paint(painter);
    };
    return {picture.size, paint};
}

} // namespace wmlab
