#include "core/query/windows.h"

#include <map>

namespace wmlab {
namespace {

/// What one answer may read, so that it fits in a frame.
constexpr std::size_t kMostRecordsScanned = 150'000;
constexpr std::size_t kMostWindowsScanned = 250'000;

/// Events with a time in `bounds` among the records from `first` to `last`, during which its window is open.
std::optional<std::size_t> countEvents(const Run& run, TimeWindow bounds, std::optional<KeyId> key, std::size_t first,
                                       std::size_t last) {
    if (last - first > kMostRecordsScanned)
        return std::nullopt;
    const bool onClock = run.settings().time == TimeCharacteristic::Processing;
    const Millis shift = (onClock ? run.settings().transit : 0) + (setsTimers(run.stage()) ? lengthOf(run.stage()) : 0);
    const bool anyKey = !key || !run.stage().keyed;
    const KeyId wanted = key.value_or(0);
    std::size_t count = 0;
    while (first < last) {
        const auto times = (onClock ? run.input().at() : run.timestamps()).span(first, last);
        const auto keys = run.input().key().span(first, last);
        const auto routes = run.input().route().span(first, last);
        for (std::size_t i = 0; i < times.size(); ++i) {
            if ((anyKey || keys[i] == wanted) && times[i] + shift >= bounds.start && times[i] + shift < bounds.end &&
                routes[i].kind == RecordKind::Event)
                ++count;
        }
        first += times.size();
    }
    return count;
}

WindowPhase phaseAt(const Run& run, const Window& window, Millis at) {
    if (run.goneAt(window) <= at)
        return window.mergedInto == kNone ? WindowPhase::Closed : WindowPhase::Absorbed;
    return run.firedAt(window) <= at ? WindowPhase::Fired : WindowPhase::Open;
}

Millis unlessAfter(Millis time, Millis at) {
    return time <= at ? time : kMaxWatermark;
}

void addToBox(const Run& run, WindowBox& box, const Window& window, Millis at) {
    const Millis firedAt = unlessAfter(run.firedAt(window), at);
    box.firedAt = std::min(box.firedAt, firedAt);
    box.goneAt = std::max(box.goneAt, unlessAfter(run.goneAt(window), at));
    box.absorbed = box.absorbed && window.mergedInto != kNone;
    ++box.keys;
    if (firedAt == box.firedAt)
        *box.count += firedAt == kMaxWatermark ? window.count : run.history().results[window.firstFiring].count;
}

/// Until now a box that is still open holds its windows' last totals, which may lie ahead of the time asked for.
void rewind(const Run& run, WindowBox& box, const BoxQuery& query, bool mayCount) {
    const std::size_t records = run.input().rowsUpTo(query.at);
    if (box.firedAt != kMaxWatermark || box.goneAt != kMaxWatermark || records == run.input().size())
        return;
    if (!mayCount) {
        box.count.reset();
    } else if (mergesWindows(run.stage())) {
        const WindowState state = windowAt(run, box.window, query.at);
        box.bounds = state.bounds;
        box.count = box.keys == 1 ? state.count : std::nullopt;
    } else {
        box.count = countEvents(run, box.bounds, query.key, run.history().windows[box.window].firstRecord, records);
    }
}

} // namespace

WindowState windowAt(const Run& run, std::size_t index, Millis at) {
    const Window& window = run.history().windows[index];
    const std::size_t records = run.input().rowsUpTo(at);
    WindowState state{window.bounds(), phaseAt(run, window, at), window.count};
    const bool complete = state.phase == WindowPhase::Fired
                              ? run.history().results[window.firstFiring].count == window.count
                              : state.phase != WindowPhase::Open;
    if (complete || records == run.input().size() || records <= window.firstRecord)
        return state;
    if (!mergesWindows(run.stage())) {
        state.count = countEvents(run, state.bounds, window.key, window.firstRecord, records);
        return state;
    }
    for (std::size_t back = 1; back <= records && back < kMostRecordsScanned; ++back) {
        const std::size_t row = records - back;
        if (const SessionJoin& join = run.history().sessions[row]; join.window == index)
            return {{join.start, join.end}, state.phase, join.count};
    }
    state.count.reset();
    return state;
}

std::optional<std::size_t> findWindow(const Run& run, KeyId key, TimeWindow bounds) {
    for (std::size_t block = 0; block < run.history().windowBlocks.size(); ++block) {
        if (run.history().windowBlocks[block].minStart > bounds.start ||
            run.history().windowBlocks[block].maxEnd < bounds.end)
            continue;
        const std::size_t last = std::min(run.history().windows.size(), (block + 1) * kWindowBlockRows);
        for (std::size_t index = block * kWindowBlockRows; index < last; ++index) {
            if (run.history().windows[index].key == key && run.history().windows[index].bounds() == bounds)
                return index;
        }
    }
    return std::nullopt;
}

Millis timeReaching(const Run& run, Millis watermark) {
    const std::optional<std::size_t> step = run.firstStepReaching(watermark);
    return step ? run.steps()[*step].at : kMaxWatermark;
}

std::optional<std::vector<WindowBox>> boxesFor(const Run& run, const BoxQuery& query) {
    const std::size_t records = run.input().rowsUpTo(std::min(query.to, query.at));
    const std::size_t opened =
        run.history().windows.partitionPoint([records](const Window& window) { return window.firstRecord < records; });
    std::vector<std::size_t> blocks;
    for (std::size_t index = 0; index * kWindowBlockRows < opened; ++index) {
        const WindowBlock& block = run.history().windowBlocks[index];
        if ((block.alive > 0 || block.lastGoneAt >= query.from) && block.maxEnd >= query.lowest &&
            block.minStart <= query.highest)
            blocks.push_back(index);
    }
    if (blocks.size() * kWindowBlockRows > kMostWindowsScanned)
        return std::nullopt;

    std::map<TimeWindow, WindowBox> byBounds;
    for (const std::size_t block : blocks) {
        for (std::size_t index = block * kWindowBlockRows; index < std::min(opened, (block + 1) * kWindowBlockRows);
             ++index) {
            const Window& window = run.history().windows[index];
            if ((query.key && run.stage().keyed && window.key != *query.key) || window.end < query.lowest ||
                window.start > query.highest || run.goneAt(window) < query.from)
                continue;
            auto place = byBounds.find(window.bounds());
            if (place == byBounds.end())
                place = byBounds
                            .emplace(window.bounds(), WindowBox{window.bounds(), run.openedAt(window), kMaxWatermark,
                                                                kMinWatermark, true, index, 0, 0})
                            .first;
            addToBox(run, place->second, window, query.at);
        }
        if (byBounds.size() > query.mostBoxes)
            return std::nullopt;
    }
    std::vector<WindowBox> boxes;
    const bool mayCount = byBounds.size() <= 24 || records <= kMostRecordsScanned / 8;
    for (auto& [bounds, box] : byBounds) {
        box.absorbed = box.absorbed && box.goneAt != kMaxWatermark;
        rewind(run, box, query, mayCount);
        boxes.push_back(box);
    }
    return boxes;
}

} // namespace wmlab
