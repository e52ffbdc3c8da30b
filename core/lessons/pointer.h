#pragma once

#include "core/engine/run.h"

#include <QString>

namespace wmlab {

/// What a page selects, in the form that a lesson file stores.
struct Pointer {
    enum class Kind { None, Event, Window, Watermark, Match };

    Kind kind = Kind::None;
    /// The index of a record or match, a window's start, or the processing time of a watermark.
    Millis number = 0;
    /// The key of a window, if there are several.
    std::optional<QString> key;

    /// The name of its field under `point`.
    QString field() const;
    explicit operator bool() const { return kind != Kind::None; }
    bool operator==(const Pointer&) const = default;
};

/// Throws InputError, with no place, if the run has no such thing at that time.
Item itemOf(const Pointer& pointer, const Run& run, Millis at);
/// Kind::None if a page at that time cannot select the item, such as a window that opens later.
Pointer pointerTo(Item item, const Run& run, Millis at);

} // namespace wmlab
