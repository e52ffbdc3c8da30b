wmlab_tests(USES wmlab_lessons SOURCES
    lesson_file_test.cpp)
