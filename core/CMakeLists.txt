wmlab_library(wmlab_model model Threads::Threads)

wmlab_library(wmlab_engine engine wmlab_model)
target_link_libraries(wmlab_engine PRIVATE PkgConfig::Lua)

wmlab_library(wmlab_io io wmlab_engine Qt6::Core)
target_link_libraries(wmlab_io PRIVATE simdjson::simdjson ZLIB::ZLIB)

wmlab_library(wmlab_analysis analysis wmlab_io)
# The engine has members named like Qt's keyword macros.
target_compile_definitions(wmlab_analysis PRIVATE QT_NO_KEYWORDS)

wmlab_library(wmlab_export export wmlab_io)
file(GLOB_RECURSE job_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/export/*)
qt_add_resources(wmlab_export export PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${job_files})

wmlab_library(wmlab_query query wmlab_io)

wmlab_library(wmlab_lessons lessons wmlab_query)
