#pragma once

#include "app/views/hit_map.h"
#include "app/views/view.h"
#include "app/widgets/theme.h"
#include "core/engine/history_cursor.h"

#include <QElapsedTimer>
#include <QTimer>

namespace wmlab {

/// A picture of one moment that moves: what the playhead has just passed stays in flight for half a second.
class AnimatedView : public View {
    Q_OBJECT

public:
    explicit AnimatedView(Document& document);

    void drawTo(QPaintDevice& device) override;
    /// As of the last frame.
    const HitMap& hits() const { return m_hits; }

protected:
    struct Flight {
        Item what;
        /// From 0 to 1, eased.
        double progress;
    };

    /// On a cleared background.
    virtual void paint(QPainter& painter, const Theme& theme, HitMap& hits) = 0;
    std::vector<Flight> flights() const;

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void follow();

    HitMap m_hits;
    std::shared_ptr<const Run> m_run;
    HistoryCursor m_cursor;
    /// With the time at which each took off.
    std::vector<std::pair<Item, qint64>> m_flights;
    QElapsedTimer m_clock;
    QTimer m_frames;
};

} // namespace wmlab
