#pragma once

#include "core/import/columns/plan.h"

namespace wmlab {

class TextSource;

/// The start of a source, and the plan made from it.
struct Head {
    std::string text;
    bool isWhole = false;
    Plan plan;
};

/// Reads as much as a plan needs. Throws InputError.
Head readHead(TextSource& source, const ReadOptions& options);

} // namespace wmlab
