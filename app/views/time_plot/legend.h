#pragma once

#include "app/widgets/theme.h"
#include "core/engine/run.h"

#include <QPainter>

namespace wmlab {

/// The rows above a plot that say what its shapes mean. Entries wrap, so none is ever cut off.
class Legend {
public:
    Legend() = default;
    /// With the fates that this run's settings allow, and then `notes`.
    Legend(const Run& run, const Theme& theme, const QStringList& notes, int width);

    int height() const { return m_height; }
    void draw(QPainter& painter, const Theme& theme) const;

private:
    enum class Symbol { Mark, Bar, Dashes, Hatching, None };
    struct Entry {
        Symbol symbol;
        Fate fate;
        QString text;
        QRectF place;
    };

    std::vector<Entry> m_entries;
    int m_height = 0;
};

} // namespace wmlab
