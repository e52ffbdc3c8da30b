#pragma once

#include "core/base/time.h"

#include <QSlider>

namespace wmlab {

/// A slider whose handle jumps to a click. It ignores the wheel until it has the focus.
class Slider : public QSlider {
    Q_OBJECT

public:
    explicit Slider(QWidget* parent = nullptr);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
};

/// From zero to one day in round steps, which are finest around a few seconds.
class DurationSlider : public Slider {
    Q_OBJECT

public:
    explicit DurationSlider(bool mayBeZero, QWidget* parent = nullptr);

    /// Goes to the nearest step, and sends no signal.
    void setDuration(Millis duration);

signals:
    void moved(wmlab::Millis duration);

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace wmlab
