#pragma once

#include "app/document/document.h"
#include "app/document/lesson_draft.h"
#include "app/document/lesson_player.h"
#include "app/document/live/live_session.h"
#include "app/document/live/watch_session.h"
#include "app/document/playback.h"
#include "app/document/tasks.h"

namespace wmlab {

/// All that outlives the window, which is built anew when the language changes.
struct Workspace {
    Document document;
    Playback playback{document};
    LiveSession live{document};
    WatchSession watch;
    PageTurner pages{document};
    LessonPlayer lessons{document, pages};
    LessonDraft draft;
    Tasks tasks;
};

} // namespace wmlab
