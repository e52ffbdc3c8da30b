#pragma once

#include "app/cli/command.h"

namespace wmlab {

inline constexpr int kExitBadInput = 2;

std::vector<Command> commands();
std::optional<Command> commandNamed(const QString& name);

/// What --help says of FILE.
QString inputHelp();

/// Runs `wmlab COMMAND …`, and returns the exit status.
int execute(const Command& command, QStringList arguments, QIODevice& out, QIODevice& err);

/// Writes one line of standard error.
void tell(QIODevice& err, const QString& message);

} // namespace wmlab
