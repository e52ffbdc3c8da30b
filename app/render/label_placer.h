#pragma once

#include "app/render/theme.h"

#include <QPainter>

#include <span>
#include <vector>

namespace wmlab {

/// Puts labels where nothing else is drawn. A label that finds no free place is left out.
class LabelPlacer {
public:
    /// Where a label may go. It is tried from the corner that `from` names.
    struct Region {
        QRectF rect;
        Qt::Alignment from = Qt::AlignLeft | Qt::AlignTop;
        /// How far sideways from that corner it would still be read as belonging there.
        double reach = 200;
    };
    /// The order in which labels choose their places. Singled is for what is selected or dropped.
    enum class Rank { Singled, Firing, Event, Name };
    struct Label {
        /// From the fullest wording to the shortest.
        QStringList texts;
        std::vector<Region> regions;
        QColor colour;
        bool bold = false;
        Rank rank = Rank::Name;
    };

    explicit LabelPlacer(const QRectF& area);

    void avoid(QPointF point);
    void avoid(const QRectF& rect);
    /// For the thousands of small pieces of a line.
    void avoid(std::span<const QRect> rects);
    void avoid(const QLineF& line, double width);
    /// A pattern that labels may lie on, if it is cleared behind them.
    void notePattern(const QRectF& rect) { m_patterns.push_back(rect); }
    /// A label crosses a grid line only if it would otherwise have to say less.
    void noteGridLine(double y) { m_gridLines.push_back(y); }
    bool isFree(const QRectF& rect) const;

    /// Of one rank, earlier labels choose first.
    void add(Label label) { m_labels.push_back(std::move(label)); }
    /// Call it when everything else is drawn. Returns the places that labels took.
    std::vector<QRectF> draw(QPainter& painter, const Theme& theme);

private:
    QRect cellsOf(const QRectF& rect) const;
    std::optional<QRectF> findPlace(QSizeF size, const Region& region, bool overGrid) const;

    QRectF m_area;
    int m_columns;
    int m_rows;
    std::vector<char> m_taken;
    std::vector<QRectF> m_patterns;
    std::vector<double> m_gridLines;
    std::vector<Label> m_labels;
};

} // namespace wmlab
