wmlab_library(wmlab_text USES wmlab_engine Qt6::Core)
if(WIN32)
    set_source_files_properties(files/system_unix.cpp PROPERTIES HEADER_FILE_ONLY ON)
    # Windows' headers define words such as ERROR and near as macros.
    set_source_files_properties(files/system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    set_source_files_properties(files/system_windows.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

set(catalogue ${PROJECT_SOURCE_DIR}/resources/translations/wmlab_zh_CN.ts)
add_custom_command(OUTPUT wmlab_zh_CN.qm DEPENDS ${catalogue}
    COMMAND ${LRELEASE} -silent -nounfinished ${catalogue} -qm wmlab_zh_CN.qm)
qt_add_resources(wmlab_text translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR}
    FILES ${CMAKE_CURRENT_BINARY_DIR}/wmlab_zh_CN.qm)
add_custom_target(translate WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND ${LUPDATE} -I . -locations none -no-obsolete app core -ts ${catalogue})
