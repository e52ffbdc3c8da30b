wmlab_library(wmlab_model model Threads::Threads)

wmlab_library(wmlab_engine engine wmlab_model)
target_link_libraries(wmlab_engine PRIVATE PkgConfig::Lua)

wmlab_library(wmlab_io io wmlab_engine Qt6::Core)
target_link_libraries(wmlab_io PRIVATE simdjson::simdjson ZLIB::ZLIB)
