#pragma once

#include "core/lessons/attempts.h"

namespace wmlab {

/// A lesson with all that its page will show worked out, since the page has no engine.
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

/// `lesson` is worked out. Throws Cancelled.
Handout handoutOf(Lesson lesson, const LessonText& nextTitle = {}, const std::stop_token& stop = {});

/// Throws InputError unless it is a page's name, or homework's and not that of the lesson itself.
void checkHandoutName(const QString& path, bool isHomework, const QString& lessonPath);
/// Writes one page that loads nothing or, for a name that ends in .json, the lesson file. It paints, and so must run
/// on the application's thread. Throws InputError.
void saveHandout(const Handout& handout, const QString& path);

/// Writes a page for each lesson, and index.html. Throws InputError.
void saveSite(const QStringList& lessonPaths, const QString& folder, bool asHomework, const QString& language);

} // namespace wmlab
