#pragma once

#include "core/model/settings.h"

namespace wmlab {

/// A checkpoint or a failure, as it is placed on the timeline.
struct RestartMark {
    /// An index into Settings::restarts. For a checkpoint that no restart uses yet, it is the number of restarts.
    std::size_t restart;
    bool isCheckpoint;
    Millis at;
};

std::vector<RestartMark> restartMarks(const Settings& settings);

// These edits may leave invalid settings, such as a checkpoint while the job is down. Validate after them.
/// An attempt has one checkpoint, so this replaces any that it had.
void addCheckpoint(Settings& settings, Millis at);
/// The restart restores its attempt's checkpoint, if that was taken before `at`.
void addRestart(Settings& settings, Millis at, Millis down);

/// Moves the mark towards `to`, as far as its neighbours and `until` allow.
void moveMark(Settings& settings, const RestartMark& mark, Millis to, Millis until);
/// Removing a failure removes its checkpoint too.
void removeMark(Settings& settings, const RestartMark& mark);

} // namespace wmlab
