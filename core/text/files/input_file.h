#pragma once

#include <QFile>

#include <stop_token>

namespace wmlab {

/// A file to read that may be a pipe. Opening never waits for a writer, and a read that waits throws Cancelled once
/// it is stopped.
class InputFile : public QFile {
public:
    InputFile(const QString& path, std::stop_token stop) : QFile(path), m_stop(std::move(stop)) {}

    bool openToRead();
    /// Writes all that is read to `copy` too, which it borrows.
    void copyTo(QFile& copy) { m_copy = &copy; }

protected:
    qint64 readData(char* data, qint64 size) override;

private:
    qint64 readPipe(char* data, qint64 size);

    std::stop_token m_stop;
    QFile* m_copy = nullptr;
};

} // namespace wmlab
