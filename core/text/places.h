#pragma once

#include "core/text/run_text.h"

namespace wmlab {

/// Does the work, and turns any error in it into an InputError inside that place.
template <typename Work>
auto under(const ErrorPlace& place, Work work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw error.within(place);
    } catch (const RunError& error) {
        throw describe(error).within(place);
    }
}

} // namespace wmlab
