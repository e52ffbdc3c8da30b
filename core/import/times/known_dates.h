#pragma once

#include "core/import/times/date_fields.h"

namespace wmlab {

/// Reads ISO 8601 and the dates that databases, loggers, web servers and spreadsheets write.
std::optional<DateFields> parseKnownDate(std::string_view text);

} // namespace wmlab
