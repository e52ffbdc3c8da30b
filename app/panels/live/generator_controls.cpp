#include "app/panels/live/generator_controls.h"

#include "app/widgets/building.h"
#include "app/widgets/duration_slider.h"
#include "core/text/time_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

#include <array>

namespace wmlab {
namespace {

constexpr std::array kRates{1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10'000, 20'000, 50'000, 100'000};

/// Gives the label that shows the slider's value.
QLabel* addSlider(QHBoxLayout& row, const QString& name, const QString& title, const QString& tip, QSlider* slider) {
    auto* value = new QLabel;
    value->setMinimumWidth(value->fontMetrics().horizontalAdvance("888,888 /s") + 12);
    setNames(slider, name, title);
    slider->setToolTip(tip);
    row.addWidget(new QLabel(title));
    row.addWidget(slider, 1);
    row.addWidget(value);
    return value;
}

void addDuration(QHBoxLayout& row, const QString& name, const QString& title, const QString& tip, Millis& duration) {
    auto* slider = new DurationSlider(true);
    slider->setDuration(duration);
    QLabel* value = addSlider(row, name, title, tip, slider);
    value->setText(durationText(duration));
    QObject::connect(slider, &DurationSlider::moved, value, [value, &duration](Millis moved) {
        duration = moved;
        value->setText(durationText(moved));
    });
}

void addSwitch(QHBoxLayout& row, const QString& name, const QString& title, const QString& tip, bool& on) {
    auto* button = named(name, new QToolButton);
    button->setText(title);
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setCheckable(true);
    button->setChecked(on);
    QObject::connect(button, &QToolButton::toggled, button, [&on](bool checked) { on = checked; });
    row.addWidget(button);
}

} // namespace

GeneratorControls::GeneratorControls(EventGenerator::Controls& controls, std::uint32_t seed) {
    auto* layout = layoutWithoutMargins<QVBoxLayout>(this, 2);
    auto* sliders = new QHBoxLayout;
    auto* partitions = new QHBoxLayout;
    layout->addLayout(sliders);
    layout->addLayout(partitions);

    auto* rate = new Slider;
    rate->setRange(0, static_cast<int>(kRates.size()) - 1);
    rate->setPageStep(2);
    rate->setValue(static_cast<int>(std::ranges::lower_bound(kRates, controls.rate) - kRates.begin()));
    QLabel* rateText =
        addSlider(*sliders, "generatorRate", tr("Rate"), tr("Events per second, in all partitions together."), rate);
    const auto setRate = [rateText, &controls](int step) {
        controls.rate = kRates[static_cast<std::size_t>(step)];
        rateText->setText(tr("%1 /s").arg(countText(static_cast<std::uint64_t>(controls.rate))));
    };
    setRate(rate->value());
    connect(rate, &QSlider::valueChanged, this, setRate);
    addDuration(*sliders, "generatorDisorder", tr("Out-of-orderness"), tr("How far out of order an event can be."),
                controls.disorder);
    addDuration(*sliders, "generatorSkew", tr("Skew"),
                tr("How far the event time of the last partition is behind that of the first partition."),
                controls.skew);

    auto* seedBox = new QSpinBox;
    setNames(seedBox, "generatorSeed", tr("Seed"));
    seedBox->setRange(0, std::numeric_limits<int>::max());
    seedBox->setValue(static_cast<int>(seed));
    auto* restart = named("generatorRestart", new QToolButton);
    restart->setText(tr("Restart"));
    restart->setToolTip(tr("The same seed gives the same events."));
    connect(restart, &QToolButton::clicked, this,
            [this, seedBox] { emit restartRequested(static_cast<std::uint32_t>(seedBox->value())); });
    addWidgets(sliders, {new QLabel(tr("Seed")), seedBox, restart});

    partitions->setSpacing(2);
    const bool isCrowded = controls.partitions.size() > 4;
    for (int index = 0; EventGenerator::Partition & partition : controls.partitions) {
        const QString number = QString::number(index++);
        partitions->addWidget(new QLabel((isCrowded ? tr("P%1") : tr("Partition %1")).arg(number) + u' '));
        addSwitch(*partitions, "silence" + number, tr("No data"), tr("Partition %1 sends nothing.").arg(number),
                  partition.silent);
        addSwitch(*partitions, "lag" + number, tr("Lag"),
                  tr("Partition %1 falls behind by up to 30 s. It catches up when you turn this off.").arg(number),
                  partition.lagging);
        partitions->addSpacing(isCrowded ? 6 : 20);
    }
    partitions->addStretch();
}

} // namespace wmlab
