wmlab_library(wmlab_lessons USES wmlab_query SOURCES
    answers.cpp
    durations.cpp
    figure_titles.cpp
    figures.cpp
    grading.cpp
    homework.cpp
    lesson_file.cpp
    lesson_writer.cpp
    pointer.cpp
    scenario_change.cpp
    task.cpp
    task_text.cpp
    tries.cpp
    work_out.cpp)
