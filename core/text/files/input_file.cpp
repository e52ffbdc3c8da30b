#include "core/text/files/input_file.h"

#include "core/base/parallel.h"
#include "core/text/files/system.h"

#include <QFileInfo>

namespace wmlab {

bool InputFile::openToRead() {
    const OpenMode mode = ReadOnly | Unbuffered;
    const QFileInfo info(*this);
    const int pipe = info.isFile() || info.isDir() ? -1 : openWithoutBlocking(fileName());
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
    std::optional<qint64> count;
    while (!count) {
        throwIfStopped(m_stop);
        count = readWithin(kLookMillis, handle(), data, size);
    }
    if (*count < 0)
        setErrorString(qt_error_string());
    return *count;
}

} // namespace wmlab
