wmlab_library(wmlab_engine USES wmlab_model SOURCES
    happenings.cpp
    key_groups.cpp
    keyed_operator.cpp
    operator_input.cpp
    reader.cpp
    run.cpp
    script.cpp
    simulator.cpp
    sources.cpp
    summary.cpp
    valve.cpp
    window_ledger.cpp)
target_include_directories(wmlab_engine SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(wmlab_engine PRIVATE ${LUA_LIBRARIES})
