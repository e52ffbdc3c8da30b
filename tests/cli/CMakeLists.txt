wmlab_tests(USES wmlab_cli SOURCES
    run_command_test.cpp)
