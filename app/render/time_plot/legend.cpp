#include "app/render/time_plot/legend.h"

#include "app/render/marks.h"
#include "core/query/naming.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

namespace wmlab {

bool hasHolder(const Run& run) {
    const std::vector<Stream>& streams = run.settings().streams;
    const int inputs = streams[0].placement == Placement::Source ? streams[0].partitions : 1;
    return run.stageIndex() == 0 && run.settings().time != TimeCharacteristic::Processing &&
           (streams.size() > 1 || inputs > 1 || streams[0].readerCount() > 1);
}

Legend::Legend(const Run& run, const Colouring& colouring, const Theme& theme, const QStringList& notes, int width) {
    const Settings& settings = run.settings();
    const auto add = [this](Symbol symbol, Fate fate, const QString& text) {
        m_entries.push_back({symbol, fate, text, {}});
    };
    if (colouring.by() == ColourBy::Key) {
        for (const KeyId key : colouring.fewKeys())
            m_entries.push_back({Symbol::Key, {}, keyText(run.input().keys().name(key)), {}, colouring.ofKey(key)});
        if (colouring.fewKeys().empty() && !run.input().empty())
            add(Symbol::None, {}, Tr::tr("There are more keys than colours."));
    }
    for (int side = 0; colouring.bySide() && side < 2; ++side)
        m_entries.push_back({Symbol::Key, {}, streamName(settings, static_cast<std::size_t>(side)), {}, side});
    if (isJoin(run.stage())) {
        add(Symbol::Line, {}, Tr::tr("pair"));
        if (run.stage().kind == StageKind::IntervalJoin)
            add(Symbol::Box, {}, Tr::tr("reach"));
        if (holdBackOf(settings.api, run.stage()) > 0)
            add(Symbol::DashedLine, {}, Tr::tr("watermark sent on"));
        add(Symbol::Mark, Fate::Behind, Tr::tr("behind"));
    } else if (settings.time != TimeCharacteristic::Processing) {
        // The keys' entries already show the dot of an event that is on time.
        if (m_entries.empty() || m_entries.back().symbol != Symbol::Key)
            add(Symbol::Mark, Fate::OnTime, Tr::tr("on time"));
        add(Symbol::Mark, Fate::Behind, Tr::tr("behind, still counted"));
    }
    if (run.lateness() > 0)
        add(Symbol::Mark, Fate::Refired, Tr::tr("fired again"));
    if (settings.time != TimeCharacteristic::Processing && !setsTimers(run.stage()))
        add(Symbol::Mark, Fate::Dropped, Tr::tr("late, dropped"));
    if (const std::optional<WindowGrid> grid = gridOf(run.stage()); grid && grid->slide > grid->size)
        add(Symbol::Mark, Fate::NoWindow, Tr::tr("in no window"));
    if (run.input().eventCount() < run.input().size() && !run.input().hasBeginsOrEnds())
        add(Symbol::Mark, Fate::NotEvent, Tr::tr("sent by the source"));
    if (run.lateness() > 0)
        add(Symbol::Hatching, {}, Tr::tr("allowed lateness"));
    if (triggerOf(run.stage()).kind != TriggerKind::EventTime)
        add(Symbol::Dashes, {}, Tr::tr("early firing"));
    if (hasHolder(run))
        add(Symbol::Lane, {}, Tr::tr("holds the watermark"));
    if (run.stageIndex() == 0 && (run.reading().caughtUpAt() || run.reading().unreadCount() > 0))
        add(Symbol::Heap, {}, Tr::tr("waiting to be read"));
    if (run.stageIndex() == 0 && settings.alignment)
        add(Symbol::Pause, {}, Tr::tr("paused"));
    if (run.stageIndex() == 0 && run.reading().readAgainCount() > 0)
        add(Symbol::Again, {}, Tr::tr("read again"));
    for (const QString& note : notes)
        add(Symbol::None, {}, note);

    const QFontMetricsF metrics(theme.font);
    const double line = metrics.height();
    QPointF next(line, line / 3);
    for (Entry& entry : m_entries) {
        const double needed = metrics.horizontalAdvance(entry.text) + (entry.symbol == Symbol::None ? 0 : 1.1 * line);
        if (next.x() + needed > width - line / 2 && next.x() > line)
            next = {line, next.y() + line};
        entry.place = {next, QSizeF(needed, line)};
        next.rx() += needed + 0.9 * line;
    }
    m_height = static_cast<int>(next.y() + line);
}

void Legend::draw(QPainter& painter, const Theme& theme) const {
    painter.setFont(theme.font);
    for (const Entry& entry : m_entries) {
        const double line = entry.place.height();
        const QPointF centre(entry.place.left() + 0.45 * line, entry.place.center().y());
        if (entry.symbol == Symbol::Mark) {
            MarkPainter::drawShape(painter, theme, centre, 5 * theme.scale, entry.fate, theme.muted);
        } else if (entry.symbol == Symbol::Key) {
            MarkPainter::drawShape(painter, theme, centre, 6 * theme.scale, Fate::OnTime,
                                   theme.partition(entry.colour));
        } else if (entry.symbol == Symbol::Lane) {
            painter.fillRect(QRectF(centre - QPointF(8, 6) * theme.scale, QSizeF(16, 12) * theme.scale), theme.holding);
            for (const double x : {-5.0, 2.0})
                painter.fillRect(QRectF(centre + QPointF(x, -4) * theme.scale, QSizeF(2, 8) * theme.scale),
                                 theme.muted);
        } else if (entry.symbol == Symbol::Dashes) {
            painter.setPen(QPen(theme.fired, 2 * theme.scale, Qt::DotLine, Qt::FlatCap));
            painter.drawLine(QLineF(centre - QPointF(0, 0.45 * line), centre + QPointF(0, 0.45 * line)));
        } else if (entry.symbol == Symbol::Line || entry.symbol == Symbol::DashedLine) {
            const bool isPair = entry.symbol == Symbol::Line;
            painter.setPen(QPen(isPair ? theme.fired : theme.ink, 2 * theme.scale, isPair ? Qt::SolidLine : Qt::DotLine,
                                Qt::FlatCap));
            painter.drawLine(QLineF(centre - QPointF(8, isPair ? -4 : 0) * theme.scale,
                                    centre + QPointF(8, isPair ? -4 : 0) * theme.scale));
        } else if (entry.symbol == Symbol::Box) {
            painter.setPen(withAlpha(theme.partition(0), 0.5));
            painter.setBrush(withAlpha(theme.partition(0), 0.12));
            painter.drawRect(QRectF(centre - QPointF(7, 5) * theme.scale, QSizeF(14, 10) * theme.scale));
        } else if (entry.symbol == Symbol::Heap) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(mixed(theme.background, theme.muted, 0.5));
            painter.drawPolygon(QPolygonF({centre + QPointF(-8, -6) * theme.scale, centre + QPointF(8, 6) * theme.scale,
                                           centre + QPointF(-8, 6) * theme.scale}));
        } else if (entry.symbol == Symbol::Pause) {
            painter.fillRect(QRectF(centre - QPointF(8, 6) * theme.scale, QSizeF(16, 12) * theme.scale),
                             QBrush(theme.muted, Qt::FDiagPattern));
        } else if (entry.symbol == Symbol::Again) {
            MarkPainter::drawShape(painter, theme, centre, 3.5 * theme.scale, Fate::OnTime, theme.muted);
            drawAgainRing(painter, theme, centre, 3.5 * theme.scale, theme.muted);
        } else if (entry.symbol == Symbol::Hatching) {
            painter.setPen(theme.fired);
            painter.setBrush(QBrush(theme.fired, Qt::BDiagPattern));
            painter.drawRect(QRectF(centre - QPointF(7, 5) * theme.scale, QSizeF(14, 10) * theme.scale));
        }
        painter.setPen(entry.symbol == Symbol::None ? theme.muted : theme.ink);
        painter.drawText(entry.place, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, entry.text);
    }
}

} // namespace wmlab
