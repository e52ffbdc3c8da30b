#include "core/io/input_file.h"

#include "core/model/parallel.h"

#include <QFileInfo>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace wmlab {

bool InputFile::openToRead() {
    const OpenMode mode = ReadOnly | Unbuffered;
    const QFileInfo info(*this);
    const int pipe = info.isFile() || info.isDir() ? -1 : ::open(encodeName(fileName()), O_RDONLY | O_NONBLOCK);
    return pipe >= 0 ? open(pipe, mode, AutoCloseHandle) : open(mode);
}

qint64 InputFile::readData(char* data, qint64 size) {
    const qint64 count = isSequential() ? readPipe(data, size) : QFile::readData(data, size);
    // A copy that the disk had no room for is found short by whoever reads it.
    if (m_copy != nullptr && count > 0 && (m_copy->write(data, count) != count || !m_copy->flush()))
        m_copy = nullptr;
    return count;
}

qint64 InputFile::readPipe(char* data, qint64 size) {
    constexpr int kLookMillis = 20;
    for (pollfd waiting{handle(), POLLIN, 0};;) {
        throwIfStopped(m_stop);
        if (poll(&waiting, 1, kLookMillis) <= 0)
            continue;
        const qint64 count = ::read(handle(), data, static_cast<std::size_t>(size));
        if (count >= 0)
            return count;
        if (errno != EAGAIN && errno != EINTR) {
            setErrorString(qt_error_string());
            return -1;
        }
    }
}

} // namespace wmlab
