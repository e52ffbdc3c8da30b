wmlab_tests(USES wmlab_cli SOURCES
    export_test.cpp)
