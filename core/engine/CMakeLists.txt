wmlab_library(wmlab_engine USES wmlab_model SOURCES
    history_cursor.cpp
    key_groups.cpp
    local_aggregation.cpp
    operator_input.cpp
    partition_rows.cpp
    pass_on.cpp
    passing_events.cpp
    reader.cpp
    reading.cpp
    run.cpp
    schedule.cpp
    script.cpp
    simulator.cpp
    sources.cpp
    sources_alignment.cpp
    stages/cumulate.cpp
    stages/grid_window_operator.cpp
    stages/interval_join.cpp
    stages/join_operator.cpp
    stages/session.cpp
    stages/slice_window_operator.cpp
    stages/sliding.cpp
    stages/stage_operator.cpp
    stages/stage_type.cpp
    stages/temporal_join.cpp
    stages/timer.cpp
    stages/tumbling.cpp
    stages/window_join.cpp
    stages/window_ledger.cpp
    stages/window_operator.cpp
    stages/window_trigger.cpp
    summary.cpp
    tick_maxima.cpp
    union_all.cpp
    valve.cpp
    watermark_assigner.cpp)
target_include_directories(wmlab_engine SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(wmlab_engine PRIVATE ${LUA_LIBRARIES})

# The engine has no Qt, and so no resources: the sandbox is compiled in as a string.
file(READ sandbox.lua sandbox)
file(CONFIGURE OUTPUT sandbox_lua.inc @ONLY CONTENT "R\"lua(@sandbox@)lua\"\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sandbox.lua)
target_include_directories(wmlab_engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
