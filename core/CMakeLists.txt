wmlab_library(wmlab_model model Threads::Threads)

wmlab_library(wmlab_io io wmlab_model Qt6::Core)
target_link_libraries(wmlab_io PRIVATE simdjson::simdjson ZLIB::ZLIB)
