wmlab_tests(USES wmlab_io ZLIB::ZLIB SOURCES
    conformance_test.cpp)
