#pragma once

#include "core/export/sql_code.h"
#include "core/export/sql_table.h"

namespace wmlab {

/// Whether only the older GROUP BY HOP can say it.
bool needsGroupWindow(const Stage& stage);

/// Adds the statements for the stages, over the tables of the streams.
void writeSqlQuery(const Settings& settings, const std::vector<SqlTable>& tables, SqlUse use, Listing& code);

} // namespace wmlab
