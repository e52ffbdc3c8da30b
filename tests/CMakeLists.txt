find_package(rapidcheck REQUIRED)
set(CMAKE_AUTOMOC ON)

wmlab_library(wmlab_test_support support wmlab_model Qt6::Test rapidcheck)
# An object of its own, so that a test program can bring another main().
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(wmlab_test_support PUBLIC WMLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program from the test classes under FOLDER, and one CTest entry for each file NAME_test.cpp.
function(wmlab_tests folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    string(REPLACE "/" "_" program "${folder}_tests")
    add_executable(${program} ${sources})
    target_link_libraries(${program} PRIVATE wmlab_test_support ${ARGN})
    target_precompile_headers(${program} PRIVATE <QTest>)
    # Tests gain nothing from the optimiser and take twice as long to compile with it.
    target_compile_options(${program} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
    foreach(source IN LISTS sources)
        if(source MATCHES "([a-z0-9_]+)_test\\.cpp$")
            add_test(NAME ${folder}/${CMAKE_MATCH_1} COMMAND ${program} ${CMAKE_MATCH_1})
            set_tests_properties(${folder}/${CMAKE_MATCH_1} PROPERTIES TIMEOUT 600 ENVIRONMENT QT_QPA_PLATFORM=offscreen)
        endif()
    endforeach()
endfunction()
wmlab_tests(core wmlab_query)
wmlab_tests(flink wmlab_io ZLIB::ZLIB)
wmlab_tests(cli wmlab_cli)
wmlab_tests(export wmlab_cli)
wmlab_tests(io wmlab_io)
# The splitter is checked against libcsv, and gzip is written with zlib.
target_link_libraries(io_tests PRIVATE csv ZLIB::ZLIB)
add_subdirectory(fuzz)
wmlab_tests(app wmlab_cli)
add_dependencies(app_tests wmlab)
target_compile_definitions(app_tests PRIVATE
    WMLAB_LUPDATE="$<TARGET_FILE:Qt6::lupdate>" WMLAB_PROGRAM="$<TARGET_FILE:wmlab>")
wmlab_tests(lessons wmlab_lessons)
wmlab_tests(analysis wmlab_cli)
target_sources(analysis_tests PRIVATE core/random_scenario.cpp)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp bench/*.h)
add_executable(wmlab_bench EXCLUDE_FROM_ALL ${bench_sources})
target_link_libraries(wmlab_bench PRIVATE wmlab_app QCustomPlotQt6::QCustomPlotQt6)
