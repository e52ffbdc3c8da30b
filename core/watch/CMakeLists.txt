wmlab_library(wmlab_watch USES wmlab_io Qt6::Network SOURCES
    flink_rest.cpp
    holders.cpp
    holders_text.cpp
    metrics.cpp
    observation_file.cpp
    planned_job.cpp
    watcher.cpp)
