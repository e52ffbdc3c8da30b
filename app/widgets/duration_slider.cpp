#include "app/widgets/duration_slider.h"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QStyle>
#include <QStyleOptionSlider>

namespace wmlab {
namespace {

const std::vector<Millis>& stops() {
    static const std::vector<Millis> all = [] {
        std::vector<Millis> values{0, 1, 10, 20, 50, 100};
        for (const auto& [step, last] : std::initializer_list<std::pair<Millis, Millis>>{{100, 2 * kSecond},
                                                                                         {250, 10 * kSecond},
                                                                                         {kSecond, 30 * kSecond},
                                                                                         {5 * kSecond, kMinute},
                                                                                         {30 * kSecond, 5 * kMinute},
                                                                                         {5 * kMinute, 30 * kMinute},
                                                                                         {30 * kMinute, 2 * kHour},
                                                                                         {2 * kHour, 6 * kHour},
                                                                                         {6 * kHour, kDay}}) {
            while (values.back() < last)
                values.push_back(values.back() + step);
        }
        return values;
    }();
    return all;
}

} // namespace

Slider::Slider(QWidget* parent) : QSlider(Qt::Horizontal, parent) {
    setFocusPolicy(Qt::StrongFocus);
}

void Slider::mousePressEvent(QMouseEvent* event) {
    QStyleOptionSlider option;
    initStyleOption(&option);
    const QRect handle = style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this);
    if (event->button() == Qt::LeftButton && !handle.contains(event->pos()))
        setValue(QStyle::sliderValueFromPosition(minimum(), maximum(), event->pos().x() - handle.width() / 2,
                                                 width() - handle.width()));
    QSlider::mousePressEvent(event);
}

void Slider::wheelEvent(QWheelEvent* event) {
    if (hasFocus())
        QSlider::wheelEvent(event);
    else
        event->ignore();
}

DurationSlider::DurationSlider(bool mayBeZero, QWidget* parent) : Slider(parent) {
    setRange(mayBeZero ? 0 : 1, static_cast<int>(stops().size()) - 1);
    connect(this, &QSlider::valueChanged, this,
            [this](int stop) { emit moved(stops()[static_cast<std::size_t>(stop)]); });
}

void DurationSlider::keyPressEvent(QKeyEvent* event) {
    // After a drag the slider has the focus, but these keys must still move the playhead or turn a lesson's page.
    if (QList<int>{Qt::Key_Home, Qt::Key_End, Qt::Key_PageUp, Qt::Key_PageDown}.contains(event->key()))
        QCoreApplication::sendEvent(window(), event);
    else
        Slider::keyPressEvent(event);
}

void DurationSlider::setDuration(Millis duration) {
    const QSignalBlocker quiet(this);
    setValue(static_cast<int>(std::lower_bound(stops().begin(), stops().end(), duration) - stops().begin()));
}

} // namespace wmlab
