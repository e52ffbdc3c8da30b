wmlab_library(wmlab_cli cli wmlab_analysis wmlab_export)
target_compile_definitions(wmlab_cli PRIVATE WMLAB_VERSION="${PROJECT_VERSION}")

add_executable(wmlab main.cpp)
target_link_libraries(wmlab PRIVATE wmlab_cli)
set_target_properties(wmlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
