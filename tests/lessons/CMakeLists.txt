wmlab_tests(USES wmlab_lessons ${CSV_LIBRARY} SOURCES
    homework_test.cpp
    lesson_file_test.cpp)
