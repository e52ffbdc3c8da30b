#pragma once

#include "core/import/read_options.h"
#include "core/text/option.h"

#include <array>

namespace wmlab {

/// What a column is used for.
enum class Role { Ts, Arrival, Key, Value, Partition, Stream };

inline constexpr std::array kRoles = {Role::Ts, Role::Arrival, Role::Key, Role::Value, Role::Partition, Role::Stream};

const QString& choiceFor(const ColumnChoice& choice, Role role);
QString& choiceFor(ColumnChoice& choice, Role role);
/// The option that chooses the role's column.
Option optionFor(Role role);

/// How well a column's name fits a role, ignoring case and punctuation: kClearNameScore for a name that clearly means
/// it, less for names that often do, and 0 for the rest.
int nameScore(const QString& name, Role role);
inline constexpr int kClearNameScore = 3;
/// Whether the name has a score for any role.
bool isKnownColumnName(const QString& name);

/// Whether the last word of a name such as `CardNo` or `order_id` is one of these.
bool endsInWord(const QString& name, const QStringList& words);
/// Whether a number in a column of this name is an id, and not a measurement or a time.
bool isIdentifierName(const QString& name);

} // namespace wmlab
