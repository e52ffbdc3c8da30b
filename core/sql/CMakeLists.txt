wmlab_library(wmlab_sql USES wmlab_io SOURCES
    expressions.cpp
    job.cpp
    joins.cpp
    loading.cpp
    planner.cpp
    relation.cpp
    script.cpp
    script_edit.cpp
    sql_text.cpp
    table.cpp
    time_column.cpp
    tokens.cpp
    windows.cpp)
