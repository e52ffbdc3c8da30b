#pragma once

#include <QStringList>

// What to check before a file is replaced.

namespace wmlab {

/// A file's path, with its size and time of change at the moment when the program read or wrote it.
struct FileStamp {
    /// The file as it is now. Take the stamp before reading, and after writing.
    static FileStamp of(const QString& path);

    /// Whether saving to the path would replace what someone else wrote since. False if there is no file.
    bool isOutdated() const;
    bool operator==(const FileStamp&) const = default;

    QString path;
    qint64 size = -1;
    qint64 modifiedAt = 0;
};

/// Throws InputError if `output` is the same file as one of `inputs`, under any name. An input of `-` is standard
/// input.
void requireNotAnInput(const QString& output, const QStringList& inputs);

} // namespace wmlab
