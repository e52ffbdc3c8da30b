wmlab_tests(USES wmlab_import ZLIB::ZLIB SOURCES
    conformance_test.cpp)
