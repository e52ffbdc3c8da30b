wmlab_tests(USES wmlab_lessons csv SOURCES
    homework_test.cpp
    lesson_file_test.cpp)
