#pragma once

#include "core/base/time.h"
#include "core/formats/sql/tokens.h"

#include <optional>

namespace wmlab::sql {

/// Rounds it. Throws InputError if it is too long to compute with.
Millis checkedDuration(double millis, int line);

/// An `INTERVAL` literal, perhaps with a sign or a factor. Throws InputError for one that has no fixed length.
std::optional<Millis> intervalOf(Tokens tokens);

/// An expression with intervals added or subtracted.
struct Shifted {
    Tokens base;
    Millis shift = 0;
};
Shifted shiftedOf(Tokens tokens);

/// The parts of a condition between its ANDs.
std::vector<Tokens> conjunctsOf(Tokens condition);

/// The dotted name, or empty if the tokens are anything else.
QStringList pathOf(Tokens tokens);
/// The dotted names in it, apart from the names of functions.
std::vector<QStringList> pathsIn(Tokens tokens);

} // namespace wmlab::sql
