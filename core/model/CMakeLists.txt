wmlab_library(wmlab_model USES Threads::Threads SOURCES
    backlog.cpp
    event_log.cpp
    key_table.cpp
    parallel.cpp
    restarts.cpp
    settings.cpp)
