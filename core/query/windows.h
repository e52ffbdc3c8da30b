#pragma once

#include "core/engine/run.h"

namespace wmlab {

enum class WindowPhase { Open, Fired, Closed, Absorbed };

/// A keyed window as it stood at some time after it opened.
struct WindowState {
    TimeWindow bounds;
    WindowPhase phase;
    /// Unset where it would take too long to count.
    std::optional<std::size_t> count;
};

WindowState windowAt(const Run& run, std::size_t index, Millis at);

std::optional<std::size_t> findWindow(const Run& run, KeyId key, TimeWindow bounds);

/// When the watermark first reached `watermark`; kMaxWatermark if it never did.
Millis timeReaching(const Run& run, Millis watermark);

/// The windows of all keys that have the same bounds, as they stood at some time.
struct WindowBox {
    TimeWindow bounds;
    Millis openedAt;
    /// kMaxWatermark where that time has not come.
    Millis firedAt;
    Millis goneAt;
    bool absorbed;
    /// The window that opened first.
    std::size_t window;
    std::size_t keys;
    /// At the first firing, or so far. Unset where it would take too long to count.
    std::optional<std::size_t> count;
};

struct BoxQuery {
    /// Windows that are alive at some time in this span of the clock, as they stood at `at`.
    Millis from;
    Millis to;
    Millis at;
    /// … and that reach into this span of their own time.
    Millis lowest = kMinWatermark;
    Millis highest = kMaxWatermark;
    std::optional<KeyId> key;
    std::size_t mostBoxes = 300;
};

/// By start. Gives nothing, quickly, if there are too many to draw one by one.
std::optional<std::vector<WindowBox>> boxesFor(const Run& run, const BoxQuery& query);

} // namespace wmlab
