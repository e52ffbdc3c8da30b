wmlab_library(wmlab_test_support USES wmlab_model Qt6::Test rapidcheck)
# An object of its own, so that a test program can bring another main().
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(wmlab_test_support PUBLIC WMLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
