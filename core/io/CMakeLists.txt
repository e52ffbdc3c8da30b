wmlab_library(wmlab_io USES wmlab_engine Qt6::Core SOURCES
    api_rules.cpp
    atomic_file.cpp
    input_file.cpp
    json_fields.cpp
    kafka/address.cpp
    kafka/client.cpp
    kafka/dump.cpp
    kafka/properties.cpp
    kafka/stretch.cpp
    load.cpp
    recording.cpp
    run_text.cpp
    scenario_reader.cpp
    scenario_writer.cpp
    settings_json.cpp
    stage_json.cpp
    text_writer.cpp
    time_text.cpp
    trace.cpp
    typed_lines.cpp
    validation.cpp)
target_sources(wmlab_io PRIVATE $<IF:$<BOOL:${WIN32}>,system_windows.cpp,system_unix.cpp>)
# Windows' headers define words such as ERROR and near as macros.
set_source_files_properties(system_windows.cpp kafka/client.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
target_link_libraries(wmlab_io PRIVATE simdjson::simdjson ZLIB::ZLIB PkgConfig::rdkafka)
add_subdirectory(recording)
