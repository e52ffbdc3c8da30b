#pragma once

#include <QPaintEngine>
#include <QPainter>

namespace wmlab {

/// A device that passes the lines and text drawn on it to another painter. QCustomPlot draws only with a painter of its
/// own kind, and recording that in a QPicture would take longer than the drawing.
class PaintRelay final : public QPaintDevice {
public:
    explicit PaintRelay(QPainter& target) : m_engine(target) {}

    QPaintEngine* paintEngine() const override { return &m_engine; }

private:
    struct Engine final : QPaintEngine {
        explicit Engine(QPainter& painter)
            : QPaintEngine(AllFeatures), target(painter), base(painter.worldTransform()) {}

        Type type() const override { return User; }
        bool begin(QPaintDevice* /*device*/) override {
            target.save();
            return true;
        }
        bool end() override {
            target.restore();
            return true;
        }
        void updateState(const QPaintEngineState& changed) override {
            target.setPen(changed.pen());
            target.setWorldTransform(changed.transform() * base);
            target.setRenderHint(QPainter::Antialiasing, changed.renderHints().testFlag(QPainter::Antialiasing));
        }
        using QPaintEngine::drawLines;
        void drawLines(const QLineF* lines, int count) override { target.drawLines(lines, count); }
        void drawTextItem(const QPointF& place, const QTextItem& item) override { target.drawTextItem(place, item); }
        void drawPixmap(const QRectF& place, const QPixmap& pixmap, const QRectF& part) override {
            target.drawPixmap(place, pixmap, part);
        }

        QPainter& target;
        QTransform base;
    };

    int metric(PaintDeviceMetric which) const override {
        const QPaintDevice& device = *m_engine.target.device();
        switch (which) {
        case PdmWidth: return device.width();
        case PdmHeight: return device.height();
        case PdmDpiX: return device.logicalDpiX();
        case PdmDpiY: return device.logicalDpiY();
        // The target applies its own ratio.
        case PdmDevicePixelRatioScaled: return static_cast<int>(devicePixelRatioFScale());
        default: return 1;
        }
    }

    mutable Engine m_engine;
};

} // namespace wmlab
