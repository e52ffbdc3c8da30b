wmlab_library(wmlab_import USES wmlab_formats)
# Windows' headers define words such as ERROR and near as macros.
set_source_files_properties(kafka/client.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
target_link_libraries(wmlab_import PRIVATE simdjson::simdjson ZLIB::ZLIB PkgConfig::rdkafka)
