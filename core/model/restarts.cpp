#include "core/model/restarts.h"

#include <algorithm>
#include <utility>

namespace wmlab {
namespace {

std::size_t attemptAt(const Settings& settings, Millis at) {
    return static_cast<std::size_t>(std::ranges::lower_bound(settings.restarts, at, {}, &Restart::at) -
                                    settings.restarts.begin());
}

std::optional<Millis>& checkpointOf(Settings& settings, std::size_t attempt) {
    return attempt < settings.restarts.size() ? settings.restarts[attempt].checkpoint : settings.checkpoint;
}

} // namespace

std::vector<RestartMark> restartMarks(const Settings& settings) {
    std::vector<RestartMark> marks;
    for (std::size_t index = 0; const Restart& restart : settings.restarts) {
        if (restart.checkpoint)
            marks.push_back({index, true, *restart.checkpoint});
        marks.push_back({index++, false, restart.at});
    }
    if (settings.checkpoint)
        marks.push_back({settings.restarts.size(), true, *settings.checkpoint});
    return marks;
}

void addCheckpoint(Settings& settings, Millis at) {
    checkpointOf(settings, attemptAt(settings, at)) = at;
}

void addRestart(Settings& settings, Millis at, Millis down) {
    const std::size_t attempt = attemptAt(settings, at);
    Restart restart{at, down};
    if (std::optional<Millis>& checkpoint = checkpointOf(settings, attempt); checkpoint && *checkpoint <= at)
        restart.checkpoint = std::exchange(checkpoint, std::nullopt);
    settings.restarts.insert(settings.restarts.begin() + static_cast<std::ptrdiff_t>(attempt), restart);
}

void moveMark(Settings& settings, const RestartMark& mark, Millis to, Millis until) {
    const auto endOf = [&](std::size_t attempt) {
        return attempt < settings.restarts.size() ? settings.restarts[attempt].at : until;
    };
    const Millis start = mark.restart > 0 ? settings.restarts[mark.restart - 1].upAt() : settings.start;
    std::optional<Millis>& checkpoint = checkpointOf(settings, mark.restart);
    if (mark.isCheckpoint) {
        checkpoint = std::max(start, std::min(to, endOf(mark.restart)));
        return;
    }
    Restart& restart = settings.restarts[mark.restart];
    const Millis latest =
        std::min(checkpointOf(settings, mark.restart + 1).value_or(until), endOf(mark.restart + 1)) - restart.down;
    restart.at = std::max(checkpoint.value_or(start), std::min(to, latest));
}

void removeMark(Settings& settings, const RestartMark& mark) {
    if (mark.isCheckpoint)
        checkpointOf(settings, mark.restart).reset();
    else
        settings.restarts.erase(settings.restarts.begin() + static_cast<std::ptrdiff_t>(mark.restart));
}

} // namespace wmlab
