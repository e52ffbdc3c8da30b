#pragma once

#include "core/io/read_options.h"

class QIODevice;

namespace wmlab {

/// Reads a scenario, typed lines or a recording; the content decides which. "-" is standard input.
/// Input that is not a scenario gets Settings::forNewInput(), widened to its streams and partitions.
/// Throws InputError, which names the file, or Cancelled.
LoadedInput loadFile(const QString& path, const ReadOptions& options = {}, const Progress& progress = {});

/// The same from an open device, such as pasted text. `name` stands for it in messages.
LoadedInput load(QIODevice& device, const QString& name, const ReadOptions& options = {},
                 const Progress& progress = {});

} // namespace wmlab
