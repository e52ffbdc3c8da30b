#pragma once

#include "core/import/columns/head.h"
#include "core/import/recording.h"

namespace wmlab {

/// Reads the rows of `head` and then the rest of `source`, in blocks and on all cores, by the head's plan.
/// The result, and the error that it throws, do not depend on the number of threads. Throws InputError or Cancelled.
LoadedInput readRows(const Head& head, TextSource& source, const ReadOptions& options, Recording::Text& read,
                     const Progress& progress);

} // namespace wmlab
