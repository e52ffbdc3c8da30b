#include "app/panels/settings/settings_form.h"

#include "app/widgets/building.h"
#include "app/widgets/duration_edit.h"
#include "app/widgets/duration_slider.h"
#include "app/widgets/text_label.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QSpinBox>
#include <QWheelEvent>

namespace wmlab {
namespace {

/// Each row takes three lines of the grid: its controls, its slider, and room for an error.
constexpr int kLinesPerRow = 3;
/// In heights of a line of text. A longer label goes above its list, so that the panel stays narrow.
constexpr int kWidestLabelBesideChoice = 4;

/// Scrolling the panel must not change the control that passes under the mouse.
template <typename Control>
class NoWheel : public Control {
protected:
    void wheelEvent(QWheelEvent* event) override {
        if (this->hasFocus())
            Control::wheelEvent(event);
        else
            event->ignore();
    }
};

template <typename Control>
Control* makeControl(const QString& name, const QString& label) {
    auto* control = new Control;
    setNames(control, name, label);
    control->setFocusPolicy(Qt::StrongFocus);
    return control;
}

} // namespace

SettingsForm::SettingsForm(Document& document, bool wide)
    : m_document(document), m_wide(wide), m_grid(new QGridLayout(this)),
      m_problem(new TextLabel(TextLabel::Tone::Error, this)) {
    m_grid->setContentsMargins(0, 0, 0, 0);
    m_grid->setVerticalSpacing(wide ? 1 : 4);
    m_grid->setColumnStretch(1, 1);
    m_problem->setObjectName("settingProblem");
    connect(&document, &Document::scenarioChanged, this, &SettingsForm::refresh);
    connect(&document, &Document::focusChanged, this, &SettingsForm::refresh);
}

void SettingsForm::addRow(QWidget* label, QWidget* control, QWidget* slider, std::function<void(const Settings&)> show,
                          const Condition& shown) {
    const int line = static_cast<int>(m_rows.size()) * kLinesPerRow;
    const bool isChoice = qobject_cast<QComboBox*>(control) != nullptr;
    if (label == nullptr) {
        m_grid->addWidget(control, line, 0, 1, 3);
    } else if (m_wide && slider != nullptr) {
        m_grid->addWidget(label, line, 0);
        m_grid->addWidget(slider, line, 1);
        m_grid->addWidget(control, line, 2);
    } else if (isChoice && label->sizeHint().width() > kWidestLabelBesideChoice * fontMetrics().height()) {
        m_grid->addWidget(label, line, 0, 1, 3);
        m_grid->addWidget(control, line + 1, 0, 1, 3);
    } else if (isChoice) {
        m_grid->addWidget(label, line, 0);
        m_grid->addWidget(control, line, 1, 1, 2);
    } else {
        m_grid->addWidget(label, line, 0, 1, 2);
        m_grid->addWidget(control, line, 2);
        if (slider != nullptr)
            m_grid->addWidget(slider, line + 1, 0, 1, 3);
    }
    QList<QWidget*> widgets{label, control, slider};
    widgets.removeAll(nullptr);
    const QString tip = settingTip(control->objectName());
    for (QWidget* widget : widgets)
        widget->setToolTip(tip);
    m_controls[control->objectName()] = control;
    m_rows.push_back({widgets, std::move(show), shown, m_section});
}

void SettingsForm::addHeading(const QString& text) {
    addHeading([text](const Settings&) { return text; });
}

void SettingsForm::addHeading(const std::function<QString(const Settings&)>& text) {
    auto* label = new QLabel;
    QFont bold;
    bold.setBold(true);
    label->setFont(bold);
    label->setContentsMargins(0, m_rows.empty() ? 0 : 6, 0, 0);
    addWidget(label, [=](const Settings& settings) { label->setText(text(settings)); });
}

void SettingsForm::addWidget(QWidget* widget, const std::function<void(const Settings&)>& show,
                             const Condition& shown) {
    addRow(nullptr, widget, nullptr, show, shown);
}

void SettingsForm::addSlider(const QString& name, const QString& label, bool mayBeZero, const Binding<Millis>& binding,
                             const Condition& shown) {
    addSliderRow(name, new QLabel(label), mayBeZero, binding, shown);
}

DurationEdit* SettingsForm::makeDurationField(const QString& name, const QString& label,
                                              const Binding<Millis>& binding) {
    auto* field = makeControl<DurationEdit>(name, label);
    connect(field, &DurationEdit::edited, this, [=, this](Millis value) { edit(field, binding, value); });
    connect(field, &DurationEdit::refused, this, [=, this](const QString& problem) { showProblem(field, problem); });
    return field;
}

void SettingsForm::addSliderRow(const QString& name, QWidget* label, bool mayBeZero, const Binding<Millis>& binding,
                                const Condition& shown) {
    const QString text = label->property("text").toString();
    DurationEdit* field = makeDurationField(name, text, binding);
    field->setFrame(!m_wide);
    auto* slider = new DurationSlider(mayBeZero);
    setNames(slider, name + "Slider", text);
    connect(slider, &DurationSlider::moved, this, [=, this](Millis value) { edit(field, binding, value, name); });
    connect(slider, &QSlider::sliderReleased, &m_document, &Document::endGesture);
    addRow(
        label, field, slider,
        [=](const Settings& settings) {
            field->setValue(binding.get(settings));
            slider->setDuration(binding.get(settings));
        },
        shown);
}

void SettingsForm::addOptionalSlider(const QString& name, const QString& label, Millis first,
                                     const Binding<std::optional<Millis>>& binding, const Condition& shown) {
    auto* box = makeControl<QCheckBox>(name + "Check", label);
    box->setText(label);
    const auto last = std::make_shared<Millis>(first);
    const auto get = [=](const Settings& settings) {
        box->setChecked(binding.get(settings).has_value());
        return *last = binding.get(settings).value_or(*last);
    };
    addSliderRow(name, box, false, {get, binding.set}, shown);
    connect(box, &QCheckBox::clicked, this,
            [=, this](bool on) { edit(box, binding, on ? std::optional(*last) : std::nullopt); });
}

void SettingsForm::addDuration(const QString& name, const QString& label, bool mayBeNegative,
                               const Binding<Millis>& binding, const Condition& shown) {
    DurationEdit* field = makeDurationField(name, label, binding);
    if (mayBeNegative)
        field->allowNegative();
    addRow(
        new QLabel(label), field, nullptr, [=](const Settings& settings) { field->setValue(binding.get(settings)); },
        shown);
}

void SettingsForm::addCount(const QString& name, const QString& label, int most, const Binding<int>& binding,
                            const Condition& shown, const QString& none) {
    QSpinBox* box = makeControl<NoWheel<QSpinBox>>(name, label);
    box->setRange(none.isEmpty() ? 1 : 0, most);
    box->setSpecialValueText(none);
    box->setSizePolicy(none.isEmpty() ? QSizePolicy::Minimum : QSizePolicy::Ignored, QSizePolicy::Fixed);
    box->setKeyboardTracking(false);
    connect(box, &QSpinBox::valueChanged, this, [=, this](int value) { edit(box, binding, value); });
    addRow(
        new QLabel(label), box, nullptr,
        [=](const Settings& settings) {
            const QSignalBlocker quiet(box);
            if (box->value() != binding.get(settings))
                box->setValue(binding.get(settings));
        },
        shown);
}

void SettingsForm::addChoice(const QString& name, const QString& label, const QStringList& choices,
                             const Binding<int>& binding, const Condition& shown) {
    QComboBox* box = makeControl<NoWheel<QComboBox>>(name, label);
    box->addItems(choices);
    connect(box, &QComboBox::activated, this, [=, this](int index) { edit(box, binding, index); });
    addRow(
        new QLabel(label), box, nullptr, [=](const Settings& settings) { box->setCurrentIndex(binding.get(settings)); },
        shown);
}

void SettingsForm::addText(const QString& name, const QString& label, const QString& placeholder,
                           const Binding<QString>& binding, const Condition& shown) {
    auto* field = makeControl<QLineEdit>(name, label);
    field->setPlaceholderText(placeholder);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(field, &QLineEdit::editingFinished, this, [=, this] {
        if (!field->isModified())
            return;
        field->setModified(false);
        edit(field, binding, field->text());
    });
    addRow(
        new QLabel(label), field, nullptr,
        [=](const Settings& settings) {
            if (!field->isModified() && field->text() != binding.get(settings))
                field->setText(binding.get(settings));
        },
        shown);
}

void SettingsForm::addCheck(const QString& name, const QString& label, const Binding<bool>& binding,
                            const Condition& shown) {
    auto* box = makeControl<QCheckBox>(name, label);
    box->setText(label);
    connect(box, &QCheckBox::clicked, this, [=, this](bool on) { edit(box, binding, on); });
    addWidget(
        box, [=](const Settings& settings) { box->setChecked(binding.get(settings)); }, shown);
}

void SettingsForm::refresh() {
    for (const Row& row : m_rows) {
        if (row.show)
            row.show(m_document.settings());
        const auto holds = [this](const Condition& condition) {
            return !condition || condition(m_document.settings());
        };
        for (QWidget* widget : row.widgets)
            widget->setVisible(holds(row.section) && holds(row.shown));
    }
}

template <typename Value>
void SettingsForm::edit(QWidget* control, const Binding<Value>& binding, const Value& value, const QString& gesture) {
    Settings settings = m_document.settings();
    try {
        binding.set(settings, value);
        m_document.editSettings(tr("Change %1").arg(control->accessibleName()), settings, gesture);
        m_problem->say({});
    } catch (const InputError& error) {
        showProblem(control, error.problem());
        refresh();
    }
}

void SettingsForm::showProblem(QWidget* control, const QString& problem) {
    const auto row = std::find_if(m_rows.begin(), m_rows.end(),
                                  [control](const Row& each) { return each.widgets.contains(control); });
    m_grid->removeWidget(m_problem);
    m_grid->addWidget(m_problem, static_cast<int>(row - m_rows.begin()) * kLinesPerRow + 2, 0, 1, 3);
    m_problem->say(problem);
}

} // namespace wmlab
