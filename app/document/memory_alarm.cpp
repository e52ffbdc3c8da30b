#include "app/document/memory_alarm.h"

namespace wmlab {

MemoryAlarm& MemoryAlarm::instance() {
    static MemoryAlarm alarm;
    return alarm;
}

QString MemoryAlarm::text() {
    return tr(
        "There is not enough memory for this. Your work is kept. Use fewer windows or events, or unpin a pinned run.");
}

} // namespace wmlab
