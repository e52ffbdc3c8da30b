#pragma once

#include "core/engine/item.h"
#include "core/model/scenario.h"

#include <QMap>
#include <QString>

namespace wmlab {

/// Plain text in one or more languages.
struct LessonText {
    /// By two-letter code.
    QMap<QString, QString> versions;

    /// Falls back to English, and then to whatever there is.
    QString in(const QString& language) const {
        return versions.value(language, versions.value("en", versions.isEmpty() ? QString() : versions.first()));
    }
};

/// All that the window shows at one point of a lesson. The figures in its texts are filled in.
struct Page {
    LessonText text;
    LessonText code;
    Scenario scenario;
    Millis playhead = 0;
    QString view = "timeline";
    /// What it points at, in the first stage of its run.
    Item pointer;
    /// The name of a control to highlight, or empty.
    QString control;
};

struct Prediction {
    std::vector<LessonText> choices;
    std::size_t right = 0;
};

struct Task {
    enum class Best { Any, Least, Greatest };

    /// What the student may change: one of taskChanges().
    QString change;
    /// Figures, and what each must be at the end of the run.
    QMap<QString, QString> goal;
    Best best = Best::Any;
};

struct LessonStep {
    Page page;
    std::optional<Prediction> prediction;
    std::optional<Task> task;
    /// The answer or the solution. Set if and only if there is a prediction or a task.
    std::optional<Page> reveal;
};

/// A lesson with every step worked out, so that what a step shows never depends on the way there.
struct Lesson {
    LessonText title;
    /// Never empty.
    std::vector<LessonStep> steps;
};

} // namespace wmlab
