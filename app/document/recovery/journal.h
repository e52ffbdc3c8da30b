#pragma once

#include "core/import/read_options.h"
#include "core/text/files/overwriting.h"

namespace wmlab {

/// A document as recovery keeps it.
struct UnsavedWork {
    Scenario scenario;
    QString name;
    FileStamp file;
    /// The JSON of the lesson in the editor, if that is not saved.
    QByteArray lesson;
    FileStamp lessonFile;
    /// Only the lesson is unsaved, so `scenario` means nothing.
    bool isLessonAlone = false;
};

/// A file that follows a document by appending what changed: a moved slider costs the settings, and a live stream
/// its new records. It is a released format: a newer version must read what an older one left. Records are stored as
/// the bytes of `Record`, and enums by their numbers, so neither may change.
class RecoveryJournal {
public:
    explicit RecoveryJournal(QString path) : m_path(std::move(path)) {}

    /// Only if the lesson was edited, or records were changed or taken away, is the file rewritten, and then
    /// atomically. Throws InputError or Cancelled, after which the file still reads.
    void write(const UnsavedWork& work, const std::stop_token& stop = {});
    void remove();

    /// All up to the first entry that is cut off or damaged. Throws InputError if that is nothing, or Cancelled.
    static UnsavedWork read(const QString& path, const Progress& progress = {});

private:
    QString m_path;
    std::optional<UnsavedWork> m_written;
};

} // namespace wmlab
