#pragma once

#include <QObject>

#include <exception>

namespace wmlab {

/// The message for an exception of any type.
QString failureText(const std::exception_ptr& failure);

/// Carries a failure that nothing else has handled to the window, which shows it.
class FailureAlarm : public QObject {
    Q_OBJECT

public:
    /// The first call must be on the window's thread.
    static FailureAlarm& instance();
    /// May be called on any thread.
    static void raise(const std::exception_ptr& failure);

signals:
    void raised(const QString& message);
};

} // namespace wmlab
