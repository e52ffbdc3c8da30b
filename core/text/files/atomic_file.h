#pragma once

#include <QString>

#include <functional>

class QIODevice;

// Every file that the program writes goes through one of these two. `write` need not check what the device returns:
// any failure becomes an InputError that names the file and the cause. Whatever else `write` throws is passed on.
// After a failure of either kind, the file is as it was.

namespace wmlab {

/// Replaces the file at `path` by what `write` writes.
void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write);

/// Adds what `write` writes to the end of the file at `path`.
void appendToFile(const QString& path, const std::function<void(QIODevice&)>& write);

} // namespace wmlab
