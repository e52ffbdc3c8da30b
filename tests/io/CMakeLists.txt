wmlab_tests(USES wmlab_import SOURCES
    line_decoder_test.cpp
    long_input_test.cpp
    ordinary_files_test.cpp
    reading.cpp
    recordings_test.cpp
    splitter_test.cpp
    times_test.cpp)
# The splitter is checked against libcsv, and gzip is written with zlib.
target_link_libraries(io_tests PRIVATE ${CSV_LIBRARY} ZLIB::ZLIB)
