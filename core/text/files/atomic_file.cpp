#include "core/text/files/atomic_file.h"

#include "core/text/input_error.h"
#include "core/text/tr.h"

#include <QFile>
#include <QSaveFile>
#include <QScopeGuard>

namespace wmlab {
namespace {

/// A buffer in front of an unbuffered file, which remembers the first failure.
///
/// When the disk fills up, Qt writes a part of the bytes and reports no error. Only the attempt to write the rest gives
/// the error and its cause.
class CheckedOutput : public QIODevice {
public:
    explicit CheckedOutput(QFileDevice& file) : m_file(file) { QIODevice::open(WriteOnly); }

    /// Whether every byte so far has reached the file.
    bool flush() {
        for (QByteArrayView rest = m_buffer; !rest.isEmpty() && !m_hasFailed;) {
            const qint64 written = m_file.write(rest.data(), rest.size());
            if (written > 0) {
                rest = rest.sliced(written);
            } else {
                m_hasFailed = true;
                setErrorString(m_file.errorString());
            }
        }
        m_buffer.resize(0);
        return !m_hasFailed;
    }

protected:
    qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }

    qint64 writeData(const char* data, qint64 size) override {
        constexpr qsizetype kBufferBytes = qsizetype{1} << 16;
        m_buffer.append(data, size);
        if (m_buffer.size() >= kBufferBytes)
            flush();
        return m_hasFailed ? -1 : size;
    }

private:
    QFileDevice& m_file;
    QByteArray m_buffer;
    bool m_hasFailed = false;
};

InputError notSaved(const QString& path, const QIODevice& device) {
    return {path,
            Tr::tr("It cannot be saved: %1. Free some space, or choose another place.").arg(device.errorString())};
}

void writeChecked(QFileDevice& file, const QString& path, const std::function<void(QIODevice&)>& write) {
    CheckedOutput output(file);
    try {
        write(output);
    } catch (const InputError& error) {
        throw error.within(path);
    }
    if (!output.flush())
        throw notSaved(path, output);
}

} // namespace

void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        throw notSaved(path, file);
    writeChecked(file, path, write);
    if (!file.commit())
        throw notSaved(path, file);
}

void appendToFile(const QString& path, const std::function<void(QIODevice&)>& write) {
    QFile file(path);
    if (!file.open(QIODevice::Append | QIODevice::Unbuffered))
        throw notSaved(path, file);
    auto undo = qScopeGuard([&file, oldSize = file.size()] { file.resize(oldSize); });
    writeChecked(file, path, write);
    undo.dismiss();
}

} // namespace wmlab
