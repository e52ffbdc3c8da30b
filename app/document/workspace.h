#pragma once

#include "app/document/background/tasks.h"
#include "app/document/document.h"
#include "app/document/lessons/lesson_draft.h"
#include "app/document/lessons/lesson_player.h"
#include "app/document/live/live_session.h"
#include "app/document/live/watch_session.h"
#include "app/document/playback.h"

namespace wmlab {

/// Everything that outlives the window, which is rebuilt when the language changes.
struct Workspace {
    Document document;
    Playback playback{document};
    LiveSession live{document};
    WatchSession watch;
    PageLoader pages{document};
    LessonPlayer lessons{document, pages};
    LessonDraft draft;
    Tasks tasks;
};

} // namespace wmlab
