#pragma once

#include "core/text/run_text.h"

namespace wmlab {

/// Does the work, and turns any error in it into an InputError at that path.
template <typename Work>
auto under(const QString& path, Work work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw path.isEmpty() ? error : error.within(path);
    } catch (const RunError& error) {
        throw path.isEmpty() ? describe(error) : describe(error).within(path);
    }
}

inline QString itemPath(const QString& list, qsizetype index) {
    return list + u'[' + QString::number(index) + u']';
}

} // namespace wmlab
