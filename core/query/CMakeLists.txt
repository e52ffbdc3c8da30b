wmlab_library(wmlab_query USES wmlab_io SOURCES
    attempts.cpp
    due_watermark.cpp
    joins.cpp
    lanes.cpp
    naming.cpp
    narration.cpp
    stragglers.cpp
    windows.cpp)
