wmlab_tests(USES wmlab_cli SOURCES holders_test.cpp)
