wmlab_library(wmlab_formats USES wmlab_text wmlab_import)
target_link_libraries(wmlab_formats PRIVATE simdjson::simdjson)
