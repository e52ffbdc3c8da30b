#pragma once

#include "app/document/document.h"

#include <QHash>
#include <QWidget>

class QGridLayout;

namespace wmlab {

class DurationEdit;
class TextLabel;

/// The tooltip of the row of this name: what the setting does, and the Flink call or option that it stands for. Empty
/// for a row that is no setting.
QString settingTip(const QString& name);

/// Rows of controls that are bound to a document's settings: each shows the present value and sends undoable edits.
/// A row's `name` is the object name of its control; a slider's is `name` + "Slider".
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    template <typename Value>
    struct Binding {
        std::function<Value(const Settings&)> get;
        std::function<void(Settings&, Value)> set;
    };
    /// When a row is shown. Empty for always.
    using Condition = std::function<bool(const Settings&)>;

    /// A `wide` form has each slider on the line of its label, not below it.
    SettingsForm(Document& document, bool wide);

    /// The rows that are added from now on are shown only while this holds too.
    void beginSection(const Condition& shown) { m_section = shown; }
    void addHeading(const std::function<QString(const Settings&)>& text);
    void addHeading(const QString& text);
    void addSlider(const QString& name, const QString& label, bool mayBeZero, const Binding<Millis>& binding,
                   const Condition& shown = {});
    /// With a check box for whether there is a value at all.
    void addOptionalSlider(const QString& name, const QString& label, Millis first,
                           const Binding<std::optional<Millis>>& binding, const Condition& shown = {});
    void addDuration(const QString& name, const QString& label, bool mayBeNegative, const Binding<Millis>& binding,
                     const Condition& shown = {});
    /// If there is a word for `none`, it stands for 0.
    void addCount(const QString& name, const QString& label, int most, const Binding<int>& binding,
                  const Condition& shown = {}, const QString& none = {});
    void addChoice(const QString& name, const QString& label, const QStringList& choices, const Binding<int>& binding,
                   const Condition& shown = {});
    void addText(const QString& name, const QString& label, const QString& placeholder, const Binding<QString>& binding,
                 const Condition& shown = {});
    void addCheck(const QString& name, const QString& label, const Binding<bool>& binding, const Condition& shown = {});
    /// `show` brings the widget up to date, and may be empty.
    void addWidget(QWidget* widget, const std::function<void(const Settings&)>& show, const Condition& shown = {});

    /// The control of the row with that name, or null.
    QWidget* control(const QString& name) const { return m_controls.value(name); }
    void refresh();

private:
    struct Row {
        QList<QWidget*> widgets;
        std::function<void(const Settings&)> show;
        Condition shown;
        Condition section;
    };

    void addRow(QWidget* label, QWidget* control, QWidget* slider, std::function<void(const Settings&)> show,
                const Condition& shown);
    void addSliderRow(const QString& name, QWidget* label, bool mayBeZero, const Binding<Millis>& binding,
                      const Condition& shown);
    DurationEdit* makeDurationField(const QString& name, const QString& label, const Binding<Millis>& binding);
    template <typename Value>
    void edit(QWidget* control, const Binding<Value>& binding, const Value& value, const QString& gesture = {});
    void showProblem(QWidget* control, const QString& problem);

    Document& m_document;
    bool m_wide;
    QGridLayout* m_grid;
    TextLabel* m_problem;
    std::vector<Row> m_rows;
    QHash<QString, QWidget*> m_controls;
    Condition m_section;
};

} // namespace wmlab
