#pragma once

#include "core/model/settings.h"

namespace wmlab {

/// A checkpoint or a failure, as it is placed on the timeline.
struct RestartMark {
    /// A checkpoint that no restart uses yet has the index after the last.
    std::size_t restart;
    bool isCheckpoint;
    Millis at;
};

std::vector<RestartMark> restartMarks(const Settings& settings);

// What these leave may not be valid, as with a time at which the job is down.
/// It takes the place of that attempt's last.
void addCheckpoint(Settings& settings, Millis at);
/// It goes back to its attempt's checkpoint, if that was taken by then.
void addRestart(Settings& settings, Millis at, Millis down);

/// As far as its neighbours and `until` let it go.
void moveMark(Settings& settings, const RestartMark& mark, Millis to, Millis until);
/// A failure takes its checkpoint with it.
void removeMark(Settings& settings, const RestartMark& mark);

} // namespace wmlab
