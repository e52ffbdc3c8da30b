#pragma once

#include <QStringList>

#include <cstdio>
#include <optional>

/// What Qt does not offer, and Unix and Windows do differently. A `handle` is a C file descriptor.
namespace wmlab {

/// Under a slider each run frees what the next one needs. Giving that back to the system and fetching it again would
/// take a quarter of the time.
void keepFreedMemory();

/// Makes standard input and output plain bytes, on the terminal that started the program if there is one.
void setUpStandardStreams();
/// Makes a write past `ulimit -f` fail as on a full disk. The system would otherwise end the program.
void surviveFileSizeLimit();
/// With the program's name first, and wildcards expanded where the shell leaves that to programs.
QStringList programArguments(int argc, char** argv);
bool isTerminal(std::FILE* stream);

/// Opens a file or pipe to read. It waits for no writer, and keeps nobody from renaming the file.
/// Gives -1 on failure, which qt_error_string() explains.
int openWithoutBlocking(const QString& path);
/// Whether the name now leads to another file than the one that is open.
bool isAnotherFile(int handle, const QString& path);
/// Reads what has come, if anything does within the time. Gives the count, 0 at the end, or -1 as above.
std::optional<qint64> readWithin(int millis, int handle, char* data, qint64 size);

} // namespace wmlab
