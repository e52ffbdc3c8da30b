#include "core/text/files/atomic_file.h"

#include "core/text/input_error.h"
#include "core/text/tr.h"

#include <QSaveFile>

namespace wmlab {

void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write) {
    QSaveFile file(path);
    const auto failure = [&file] {
        return InputError(
            {}, Tr::tr("It cannot be saved: %1. Free some space, or choose another place.").arg(file.errorString()));
    };
    try {
        if (!file.open(QIODevice::WriteOnly))
            throw failure();
        write(file);
        // Qt 6.4's commit() does not notice if its own last flush fails.
        if (!file.flush() || !file.commit())
            throw failure();
    } catch (const InputError& error) {
        throw error.within(path);
    }
}

} // namespace wmlab
