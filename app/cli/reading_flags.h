#pragma once

#include "core/io/read_options.h"

#include <QCommandLineParser>

namespace wmlab {

/// Adds the column and reading flags. `--zone` is among the setting flags.
void addReadingFlags(QCommandLineParser& parser);

/// Throws InputError, which names the flag.
ReadOptions readOptionsFrom(const QCommandLineParser& parser);

} // namespace wmlab
