#include "core/lessons/pointer.h"

#include "core/lessons/run_values.h"
#include "core/query/windows.h"
#include "core/text/input_error.h"
#include "core/text/tr.h"

namespace wmlab {

QString Pointer::field() const {
    return QStringList{"", "event", "window", "watermark", "pair"}.at(static_cast<int>(kind));
}

Item itemOf(const Pointer& pointer, const Run& run, Millis at) {
    const RunValues values(run, at);
    switch (pointer.kind) {
    case Pointer::Kind::None: break;
    case Pointer::Kind::Event: return {Item::Kind::Record, values.record(pointer.number)};
    case Pointer::Kind::Window: return {Item::Kind::Window, values.window(pointer.number, pointer.key)};
    case Pointer::Kind::Watermark:
        if (const std::size_t steps = countUpTo(run.steps(), pointer.number); steps > 0)
            return {Item::Kind::Step, steps - 1};
        throw InputError(
            {}, Tr::tr("There is no watermark yet at that time. Give a later processing time, in milliseconds."));
    case Pointer::Kind::Match:
        if (pointer.number >= 0 && std::cmp_less(pointer.number, run.history().join.matches.size()))
            return {Item::Kind::Match, static_cast<std::size_t>(pointer.number)};
        throw InputError({}, Tr::tr("The join has no match %1. Matches are counted from 0.").arg(pointer.number));
    }
    return {};
}

Pointer pointerTo(Item item, const Run& run, Millis at) {
    switch (item.kind) {
    case Item::Kind::None: break;
    case Item::Kind::Record: return {Pointer::Kind::Event, static_cast<Millis>(item.index)};
    case Item::Kind::Match: return {Pointer::Kind::Match, static_cast<Millis>(item.index)};
    case Item::Kind::Step: return {Pointer::Kind::Watermark, run.steps()[item.index].at};
    case Item::Kind::Result: return pointerTo({Item::Kind::Window, run.history().results[item.index].window}, run, at);
    case Item::Kind::Window:
        if (run.openedAt(item.index) > at)
            break;
        const std::string& key = run.keys().name(run.history().windows[item.index].key);
        return {Pointer::Kind::Window, windowAt(run, item.index, at).bounds.start,
                run.keys().size() > 1 ? std::optional(QString::fromStdString(key)) : std::nullopt};
    }
    return {};
}

} // namespace wmlab
