#pragma once

#include "core/engine/operators/stage_type.h"
#include "core/model/scenario.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QSpinBox;

namespace wmlab {

class DurationEdit;
class TextLabel;

/// The import dialog's second step: the settings of the job that read this recording.
class JobPage : public QWidget {
    Q_OBJECT

public:
    /// `first` is what the flags make of an empty recording, so its `until` is how long the clock runs on.
    explicit JobPage(const Settings& first);

    /// Sets what the user has changed here, and leaves the rest. It holds copies, and may run on any thread.
    std::function<void(Scenario&)> edit() const;
    void showProblem(const QString& problem);
    /// Whether a field has refused its text since this was last asked.
    bool takeRefusal() { return std::exchange(m_refused, false); }

private:
    DurationEdit* duration(const QString& name, Millis value);
    QCheckBox* addOptional(const QString& title, DurationEdit* field, bool on);
    Stage chosenStage() const;
    void showWindowKind();

    Settings m_first;
    QFormLayout* m_form;
    TextLabel* m_problem;
    DurationEdit* m_delay;
    DurationEdit* m_idleness;
    QCheckBox* m_hasIdleness;
    QComboBox* m_kind;
    std::vector<std::pair<Millis Stage::*, DurationEdit*>> m_durations;
    QSpinBox* m_parallelism;
    DurationEdit* m_runOn;
    QCheckBox* m_runsOn;
    QCheckBox* m_finish;
    bool m_refused = false;
};

} // namespace wmlab
