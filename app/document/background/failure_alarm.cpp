#include "app/document/background/failure_alarm.h"

#include "core/engine/run_error.h"
#include "core/text/input_error.h"
#include "core/text/run_text.h"

namespace wmlab {

QString failureText(const std::exception_ptr& failure) {
    const QString internal = FailureAlarm::tr("This step failed with an internal error (%1). Your work is kept.");
    try {
        std::rethrow_exception(failure);
    } catch (const InputError& error) {
        return error.message();
    } catch (const RunError& error) {
        return describe(error).message();
    } catch (const std::bad_alloc&) {
        return FailureAlarm::tr(
            "There is not enough memory for this. Your work is kept. Use fewer windows or events, or remove the baseline.");
    } catch (const std::exception& error) {
        return internal.arg(QString::fromLocal8Bit(error.what()));
    } catch (...) {
        return internal.arg(u'?');
    }
}

FailureAlarm& FailureAlarm::instance() {
    static FailureAlarm alarm;
    return alarm;
}

void FailureAlarm::raise(const std::exception_ptr& failure) {
    QMetaObject::invokeMethod(
        &instance(), [failure] { emit instance().raised(failureText(failure)); }, Qt::QueuedConnection);
}

} // namespace wmlab
