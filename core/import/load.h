#pragma once

#include "core/import/recording.h"

class QIODevice;

namespace wmlab {

/// Reads a scenario, typed lines or a recording; the content decides which. "-" is standard input, and
/// a KafkaAddress stands for a dump of its topics.
/// Input that is not a scenario gets Settings::forNewInput(), widened to its streams and partitions.
/// Throws InputError, which names the file, or Cancelled.
LoadedInput loadFile(const QString& path, const ReadOptions& options = {}, const Progress& progress = {});

/// The same from text in memory, such as was pasted. `name` stands for it in messages.
LoadedInput loadFromMemory(const QByteArray& bytes, const QString& name, const ReadOptions& options = {},
                           const Progress& progress = {});

/// Gives a text that can be opened more than once. A pipe is copied to a temporary file first. Throws InputError, or
/// Cancelled.
Recording::Text textOfFile(const QString& path, const ReadOptions& options = {}, const Progress& progress = {});
Recording::Text textInMemory(const QByteArray& bytes, const QString& name, const ReadOptions& options = {});

/// Loads from an open device. `text` gives its name, the options, and the way to open it again.
LoadedInput load(QIODevice& device, Recording::Text text, const Progress& progress = {});

} // namespace wmlab
