wmlab_library(wmlab_text USES wmlab_engine Qt6::Core)
if(WIN32)
    set_source_files_properties(files/system_unix.cpp PROPERTIES HEADER_FILE_ONLY ON)
    # Windows' headers define words such as ERROR and near as macros.
    set_source_files_properties(files/system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    set_source_files_properties(files/system_windows.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
