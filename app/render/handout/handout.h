#pragma once

#include "core/lessons/attempts.h"

namespace wmlab {

/// A lesson with every run that its web page shows computed beforehand, since the page has no engine.
struct Handout {
    Lesson lesson;
    /// By LessonStep::number.
    QMap<int, std::vector<SliderStop>> sliders;
    LessonText nextTitle;
    /// Relative addresses, for a site.
    QString nextLink;
    QString indexLink;
    /// One of the lesson's languages; `both`, to open with all side by side; or empty, to open in the reader's.
    QString language;
};

/// `lesson` is a result of prepareLesson(). Throws Cancelled.
Handout handoutOf(Lesson lesson, const LessonText& nextTitle = {}, const std::stop_token& stop = {});

/// Throws InputError unless the name ends in .html or, for homework, in .json, and is not that of the lesson's own
/// file.
void checkHandoutName(const QString& path, bool isHomework, const QString& lessonPath);
/// Writes one self-contained web page or, for a name that ends in .json, the lesson file. It paints, and so must run
/// on the application's thread. Throws InputError.
void saveHandout(const Handout& handout, const QString& path);

/// Writes a page for each lesson, and index.html. Throws InputError.
void saveSite(const QStringList& lessonPaths, const QString& folder, bool asHomework, const QString& language);

} // namespace wmlab
