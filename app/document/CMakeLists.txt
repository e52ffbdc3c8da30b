wmlab_library(wmlab_document USES wmlab_analysis wmlab_lessons Qt6::Gui Qt6::Network SOURCES
    document.cpp
    example.cpp
    lesson_player.cpp
    live/event_generator.cpp
    live/feed.cpp
    live/inbox.cpp
    live/live_request.cpp
    live/live_session.cpp
    live/sources.cpp
    memory_alarm.cpp
    pin.cpp
    playback.cpp
    recovery.cpp
    recovery_journal.cpp
    slow_work.cpp
    tasks.cpp
    worker.cpp)
