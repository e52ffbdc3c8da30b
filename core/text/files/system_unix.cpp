#include "core/text/files/system.h"

#include <QFile>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <span>
#include <tuple>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace wmlab {

void keepFreedMemory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

void setUpStandardStreams() {}

void surviveFileSizeLimit() {
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
}

QStringList programArguments(int argc, char** argv) {
    QStringList arguments;
    for (const char* argument : std::span(argv, static_cast<std::size_t>(argc)))
        arguments << QString::fromLocal8Bit(argument);
    return arguments;
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

int openWithoutBlocking(const QString& path) {
    return open(QFile::encodeName(path), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

bool isAnotherFile(int handle, const QString& path) {
    struct stat held = {};
    struct stat named = {};
    return fstat(handle, &held) == 0 && stat(QFile::encodeName(path), &named) == 0 &&
           (held.st_ino != named.st_ino || held.st_dev != named.st_dev);
}

std::optional<qint64> readWithin(int millis, int handle, char* data, qint64 size) {
    if (pollfd waiting{handle, POLLIN, 0}; poll(&waiting, 1, millis) <= 0)
        return std::nullopt;
    const qint64 count = read(handle, data, static_cast<std::size_t>(size));
    return count < 0 && (errno == EAGAIN || errno == EINTR) ? std::nullopt : std::optional(count);
}

} // namespace wmlab
