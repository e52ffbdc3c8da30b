#pragma once

#include "core/model/settings.h"

#include <QString>

namespace wmlab {

/// Checks what SQL and joins ask of the settings. Throws InputError whose place is a path.
void checkApiRules(const Settings& settings);

/// The nearest that the other API can say: with the same delays and stages, and without what it lacks, such as allowed
/// lateness. Throws InputError if it has nothing like a stage or a strategy.
Settings withApi(Settings settings, Api api);

/// Under SQL, a table that leaves watermarks to an operator takes the job's one idle timeout. So this gives every
/// stream the timeout of `stream`, if there is such a table.
Settings withIdlenessShared(Settings settings, std::size_t stream);

/// `SQL` or `DataStream`, in any language.
inline QString apiName(Api api) {
    return api == Api::Sql ? "SQL" : "DataStream";
}

QString sqlTooLong();

} // namespace wmlab
