#include "app/render/label_placer.h"

#include <cmath>
#include <cstring>

namespace wmlab {
namespace {

constexpr int kCell = 2;
constexpr double kSearchStep = 4;
/// Heights tried, which bounds the cost of a label.
constexpr int kMostSteps = 48;

} // namespace

LabelPlacer::LabelPlacer(const QRectF& area)
    : m_area(area), m_columns(static_cast<int>(area.width() / kCell) + 1),
      m_rows(static_cast<int>(area.height() / kCell) + 1),
      m_taken(static_cast<std::size_t>(m_columns) * static_cast<std::size_t>(m_rows)) {}

QRect LabelPlacer::cellsOf(const QRectF& rect) const {
    // By hand, since QRectF's own intersection is slow enough to show in a frame.
    const QRectF inside(QPointF(std::max(rect.left() - m_area.left(), 0.0), std::max(rect.top() - m_area.top(), 0.0)),
                        QPointF(std::min(rect.right() - m_area.left(), m_area.width()),
                                std::min(rect.bottom() - m_area.top(), m_area.height())));
    if (inside.width() < 0 || inside.height() < 0)
        return {};
    return {QPoint(static_cast<int>(inside.left() / kCell), static_cast<int>(inside.top() / kCell)),
            QPoint(std::min(m_columns - 1, static_cast<int>(inside.right() / kCell)),
                   std::min(m_rows - 1, static_cast<int>(inside.bottom() / kCell)))};
}

void LabelPlacer::avoid(QPointF point) {
    const auto column = static_cast<std::ptrdiff_t>((point.x() - m_area.left()) / kCell);
    const auto row = static_cast<std::ptrdiff_t>((point.y() - m_area.top()) / kCell);
    if (column >= 0 && column < m_columns && row >= 0 && row < m_rows)
        m_taken.begin()[row * m_columns + column] = 1;
}

void LabelPlacer::avoid(const QRectF& rect) {
    const QRect cells = cellsOf(rect);
    for (std::ptrdiff_t row = cells.top(); row <= cells.bottom(); ++row)
        std::fill_n(m_taken.begin() + row * m_columns + cells.left(), cells.width(), 1);
}

void LabelPlacer::avoid(std::span<const QRect> rects) {
    const QPoint origin = m_area.topLeft().toPoint();
    const int columns = m_columns;
    const int rows = m_rows;
    char* const taken = m_taken.data();
    for (const QRect& rect : rects) {
        const QRect place = rect.translated(-origin);
        const int left = std::max(place.left() / kCell, 0);
        const int right = std::min((place.right() + 1) / kCell, columns - 1);
        const int bottom = std::min((place.bottom() + 1) / kCell, rows - 1);
        for (int column = left; column <= right; ++column) {
            for (std::ptrdiff_t row = std::max(place.top() / kCell, 0); row <= bottom; ++row)
                taken[row * columns + column] = 1;
        }
    }
}

void LabelPlacer::avoid(const QLineF& line, double width) {
    const int pieces =
        static_cast<int>(std::min({std::abs(line.dx()), std::abs(line.dy()), m_area.width()}) / kCell) + 1;
    const QPointF step = (line.p2() - line.p1()) / pieces;
    const double half = width / 2;
    const QRectF first = QRectF(line.p1(), line.p1() + step).normalized().adjusted(-half, -half, half, half);
    for (int piece = 0; piece < pieces; ++piece)
        avoid(first.translated(step * piece));
}

bool LabelPlacer::isFree(const QRectF& rect) const {
    const QRect cells = cellsOf(rect);
    for (std::ptrdiff_t row = cells.top(); row <= cells.bottom(); ++row) {
        if (std::memchr(m_taken.data() + row * m_columns + cells.left(), 1, static_cast<std::size_t>(cells.width())) !=
            nullptr)
            return false;
    }
    return true;
}

std::optional<QRectF> LabelPlacer::findPlace(QSizeF size, const Region& region, bool overGrid) const {
    const QRectF within = region.rect & m_area;
    const QSizeF slack = within.size() - size;
    for (int down = 0; down < kMostSteps && down * kSearchStep / 2 <= slack.height(); ++down) {
        const double y = down * kSearchStep / 2;
        const double top = within.top() + (region.from.testFlag(Qt::AlignBottom) ? slack.height() - y : y);
        if (std::ranges::any_of(m_gridLines, [&](double line) { return line > top && line < top + size.height(); }) !=
            overGrid)
            continue;
        for (int across = 0; across * kSearchStep <= std::min(slack.width(), region.reach); ++across) {
            const double x = across * kSearchStep;
            const QRectF place({within.left() + (region.from.testFlag(Qt::AlignRight) ? slack.width() - x : x), top},
                               size);
            if (isFree(place))
                return place;
        }
    }
    return std::nullopt;
}

std::vector<QRectF> LabelPlacer::draw(QPainter& painter, const Theme& theme) {
    std::vector<QRectF> places;
    const auto tryToDraw = [&](const Label& label, const QString& text, QSizeF size, bool overGrid) {
        const QFont& font = label.bold ? theme.bold : theme.font;
        for (const Region& region : label.regions) {
            if (const std::optional<QRectF> place = findPlace(size, region, overGrid)) {
                if (std::any_of(m_patterns.begin(), m_patterns.end(),
                                [&](const QRectF& each) { return each.intersects(*place); }))
                    painter.fillRect(*place, theme.background);
                painter.setFont(font);
                painter.setPen(label.colour);
                painter.drawText(place->translated(3 * theme.scale, 0), Qt::AlignVCenter | Qt::TextDontClip, text);
                avoid(*place);
                places.push_back(*place);
                return true;
            }
        }
        return false;
    };
    std::ranges::stable_sort(m_labels, {}, &Label::rank);
    for (const Label& label : m_labels) {
        const QFontMetricsF metrics(label.bold ? theme.bold : theme.font);
        // Letters fill less than a line's height, and the rest may lie over other things.
        const QSizeF padding = QSizeF(6, -2) * theme.scale;
        // Measuring is slow, so it is spared where not even one letter would fit.
        const QSizeF least = QSizeF(metrics.averageCharWidth() / 2, metrics.height()) + padding;
        if (std::ranges::none_of(label.regions, [&](const Region& region) {
                return findPlace(least, region, false) || findPlace(least, region, true);
            }))
            continue;
        for (const QString& text : label.texts) {
            const QSizeF size = (text.contains(u'\n') ? metrics.size(0, text)
                                                      : QSizeF(metrics.horizontalAdvance(text), metrics.height())) +
                                padding;
            if (tryToDraw(label, text, size, false) || tryToDraw(label, text, size, true))
                break;
        }
    }
    return places;
}

} // namespace wmlab
