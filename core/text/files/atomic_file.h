#pragma once

#include <QString>

#include <functional>

class QIODevice;

namespace wmlab {

/// Replaces the file at `path` by what `write` writes. After any failure the old file is whole.
/// Throws InputError, which names the file, and passes on whatever else `write` throws.
void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write);

} // namespace wmlab
