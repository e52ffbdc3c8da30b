#pragma once

#include "core/base/time.h"
#include "core/sql/tokens.h"

#include <optional>

namespace wmlab::sql {

/// An `INTERVAL` literal, perhaps with a sign or a factor. Throws InputError for one that has no fixed length.
std::optional<Millis> intervalOf(Tokens tokens);

/// An expression with intervals added or taken off.
struct Shifted {
    Tokens base;
    Millis shift = 0;
};
Shifted shiftedOf(Tokens tokens);

/// The parts of a condition between its ANDs.
std::vector<Tokens> conjunctsOf(Tokens condition);

/// The dotted name, if that is all there is to it; else empty.
QStringList pathOf(Tokens tokens);
/// The dotted names in it that are not those of functions.
std::vector<QStringList> pathsIn(Tokens tokens);

/// The value of an option, such as `5 s` or `200`. Throws InputError.
Millis durationOf(const QString& text, int line);

} // namespace wmlab::sql
