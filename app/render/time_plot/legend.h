#pragma once

#include "app/render/colouring.h"

#include <QPainter>

namespace wmlab {

/// Whether it is worth showing which lane holds the watermark: there is a watermark, and more than one lane.
bool hasHolder(const Run& run);

/// The rows above a plot that say what its shapes mean. Entries wrap, so none is ever cut off.
class Legend {
public:
    Legend() = default;
    /// With the keys if they have colours, the fates that this run's settings allow, and then `notes`.
    Legend(const Run& run, const Colouring& colouring, const Theme& theme, const QStringList& notes, int width);

    int height() const { return m_height; }
    void draw(QPainter& painter, const Theme& theme) const;

private:
    enum class Symbol { Mark, Key, Lane, Dashes, Hatching, Line, DashedLine, Box, None, Heap, Pause, Again };
    struct Entry {
        Symbol symbol;
        Fate fate;
        QString text;
        QRectF place;
        int colour = 0;
    };

    std::vector<Entry> m_entries;
    int m_height = 0;
};

} // namespace wmlab
