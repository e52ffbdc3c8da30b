#pragma once

#include "core/export/sql_code.h"
#include "core/export/sql_table.h"

namespace wmlab {

/// Whether the stage can be written only with the older GROUP BY HOP.
bool needsGroupWindow(const Stage& stage);

/// Adds the statements for the stages, over the tables of the streams.
void writeSqlQuery(const Settings& settings, const std::vector<SqlTable>& tables, SqlUse use, Listing& code);

} // namespace wmlab
