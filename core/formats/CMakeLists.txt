wmlab_library(wmlab_formats USES wmlab_text)
target_link_libraries(wmlab_formats PRIVATE simdjson::simdjson)
