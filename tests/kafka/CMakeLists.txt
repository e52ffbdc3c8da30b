wmlab_tests(USES wmlab_cli PkgConfig::rdkafka SOURCES topics_test.cpp)
