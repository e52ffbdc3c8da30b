#include "app/render/time_plot/scene.h"

#include "core/model/restarts.h"
#include "core/text/tr.h"

namespace wmlab {

void drawRestarts(const Scene& scene) {
    const Settings& settings = scene.run.settings();
    const QRectF& area = scene.axes.area;
    const double line = scene.theme.lineHeight();
    for (const RestartMark& mark : restartMarks(settings)) {
        if (mark.at > scene.playhead && !scene.showsFuture)
            continue;
        const double x = scene.axes.x(mark.at);
        const double end = mark.isCheckpoint ? x : scene.axes.x(settings.restarts[mark.restart].upAt());
        const QColor colour = mark.isCheckpoint ? scene.theme.accent : scene.theme.dropped;
        if (const double left = std::max(x, area.left()), right = std::min(end, area.right()); left < right)
            scene.painter.fillRect(QRectF(left, area.top(), right - left, area.height()), withAlpha(colour, 0.08));
        if (x < area.left() || x > area.right())
            continue;
        scene.drawLine({x, area.top(), x, area.bottom()}, colour, 2 * scene.theme.scale, mark.isCheckpoint);
        const QString name = mark.isCheckpoint ? Tr::tr("checkpoint") : Tr::tr("restart");
        const QRectF right(x + 4, area.top(), 12 * line, area.height());
        const LabelPlacer::Region toRight{right, Qt::AlignLeft | Qt::AlignTop, 2};
        const LabelPlacer::Region toLeft{right.translated(-right.width() - 8, 0), Qt::AlignRight | Qt::AlignTop, 2};
        scene.labels.add({{name},
                          {mark.isCheckpoint ? toLeft : toRight, mark.isCheckpoint ? toRight : toLeft},
                          colour,
                          true,
                          LabelPlacer::Rank::Highlighted});
    }
}

} // namespace wmlab
