wmlab_library(wmlab_lessons USES wmlab_query SOURCES
    durations.cpp
    figures.cpp
    lesson_file.cpp
    task.cpp)
