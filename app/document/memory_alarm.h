#pragma once

#include <QObject>

namespace wmlab {

/// Where work that ran out of memory says so, if it has no place of its own for errors. The window listens.
class MemoryAlarm : public QObject {
    Q_OBJECT

public:
    /// For use on the window's thread.
    static MemoryAlarm& instance();
    static QString text();

signals:
    void raised();
};

} // namespace wmlab
