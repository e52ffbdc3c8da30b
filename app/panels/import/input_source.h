#pragma once

#include "core/io/recording/preview.h"

namespace wmlab {

/// Something to open, and how: a file, or text that was pasted or piped in.
struct InputSource {
    static InputSource file(const QString& path);
    static InputSource text(const QString& name, const QByteArray& bytes) { return {.name = name, .bytes = bytes}; }

    /// Not so a pipe, or a file that is missing.
    bool canBeReadAgain() const;
    Preview preview() const;
    /// Does not call `adjust`. Throws InputError or Cancelled.
    LoadedInput load(const Progress& progress) const;

    QString name;
    /// Empty for text.
    QString path;
    QByteArray bytes;
    ReadOptions options;
    /// May change the scenario, or throw InputError. May be empty.
    std::function<void(Scenario&)> adjust;
};

} // namespace wmlab
