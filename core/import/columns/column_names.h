#pragma once

#include "core/import/read_options.h"

#include <array>

namespace wmlab {

enum class Role { Ts, Arrival, Key, Value, Partition, Stream };

inline constexpr std::array kRoles = {Role::Ts, Role::Arrival, Role::Key, Role::Value, Role::Partition, Role::Stream};
inline constexpr std::array kRoleFlags = {"--ts", "--arrival", "--key", "--value", "--partition", "--stream"};

const QString& choiceFor(const ColumnChoice& choice, Role role);
QString& choiceFor(ColumnChoice& choice, Role role);
/// The role's flag, such as `--ts`, for use in a message.
QString flagFor(Role role);

/// How usual a column's name is for a role, in any case and with any signs between its words: 3 for the role's own
/// name, less for names that often mean it, and 0 for the rest.
int usualness(const QString& name, Role role);
inline constexpr int kOwnName = 3;
/// Whether the name is usual for any role.
bool isUsualName(const QString& name);

/// Whether the last word of a name such as `CardNo` or `order_id` is one of these.
bool endsInWord(const QString& name, const QStringList& words);
/// Whether a number under this name stands for a thing, and measures nothing.
bool namesAnIdentifier(const QString& name);

} // namespace wmlab
