wmlab_library(wmlab_model USES Threads::Threads SOURCES
    event_log.cpp
    key_table.cpp
    parallel.cpp
    settings.cpp)
