#pragma once

#include "app/panels/settings/settings_form.h"

#include <QScrollArea>

namespace wmlab {

/// A control for every setting of a scenario or, if `slidersOnly`, just the sliders.
class SettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    SettingsPanel(Document& document, bool slidersOnly);

    QList<QWidget*> controlsNamed(const QString& name) const;
    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;

private:
    template <typename Value>
    using Binding = SettingsForm::Binding<Value>;

    void addStreamChooser(SettingsForm& form);
    void addStrategy(SettingsForm& form);
    void addWatermarkSliders(SettingsForm& form);
    void addSource(SettingsForm& form);

    void addBacklog(SettingsForm& form);
    /// Wraps a binding so that after its change, a job that reads only a backlog runs long enough to read all of it.
    template <typename Value>
    Binding<Value> withTimeToCatchUp(const Binding<Value>& binding);
    void addMore(SettingsForm& form);

    const Stream& shownStream(const Settings& settings) const;
    template <typename Value>
    Binding<Value> ofStream(std::function<Value(const Stream&)> get, std::function<void(Stream&, Value)> set);
    template <typename Value>
    Binding<Value> ofStrategy(Value Strategy::*field);

    Document& m_document;
    bool m_slidersOnly;
    QList<SettingsForm*> m_forms;
};

} // namespace wmlab
