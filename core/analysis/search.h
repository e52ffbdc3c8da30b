#pragma once

#include "core/model/time.h"

#include <numeric>

namespace wmlab {

/// A value in (fails, holds] that satisfies `test` while the one below it does not: the least, if `test` is monotone.
template <typename Test>
Millis bisect(Millis fails, Millis holds, Test test) {
    while (fails + 1 < holds) {
        const Millis middle = std::midpoint(fails, holds);
        (test(middle) ? holds : fails) = middle;
    }
    return holds;
}

} // namespace wmlab
