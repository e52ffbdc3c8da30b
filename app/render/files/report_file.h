#pragma once

#include "core/analysis/report/report.h"

namespace wmlab {

/// Throws InputError unless the name ends in .html or .md.
void checkReportName(const QString& path);

/// Draws its pictures, and writes it atomically in the format that the name's ending gives. `name` is the input's.
/// Call it on the window's thread. Throws InputError.
void saveReport(const Report& report, const QString& name, const QString& path);

} // namespace wmlab
