set(CMAKE_AUTOMOC ON)

wmlab_library(wmlab_app "document;widgets;views;panels;window"
    wmlab_analysis
    wmlab_export
    wmlab_lessons
    wmlab_query
    Qt6::Widgets Qt6::Svg Qt6::Network)
target_link_libraries(wmlab_app PRIVATE QCustomPlotQt6::QCustomPlotQt6)
target_precompile_headers(wmlab_app PRIVATE
    <QAction> <QBoxLayout> <QLabel> <QPainter> <QTimeZone> <QTimer> <QUndoStack> <QWidget> <QtEvents>
    <condition_variable> <span> <thread>)
file(GLOB resources CONFIGURE_DEPENDS ../resources/icons/* ../resources/generators/* ../resources/samples/* ../resources/lessons/*)
qt_add_resources(wmlab_app app_resources PREFIX / BASE ../resources FILES ${resources})
set(catalogue ${PROJECT_SOURCE_DIR}/resources/translations/wmlab_zh_CN.ts)
add_custom_command(OUTPUT wmlab_zh_CN.qm DEPENDS ${catalogue}
    COMMAND Qt6::lrelease -silent -nounfinished ${catalogue} -qm wmlab_zh_CN.qm)
qt_add_resources(wmlab_app translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR}
    FILES ${CMAKE_CURRENT_BINARY_DIR}/wmlab_zh_CN.qm)
add_custom_target(translate WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND Qt6::lupdate -I . -locations none -no-obsolete app core -ts ${catalogue})

wmlab_library(wmlab_cli cli wmlab_app)
target_compile_definitions(wmlab_cli PRIVATE WMLAB_VERSION="${PROJECT_VERSION}")
set_source_files_properties(window/view_actions.cpp PROPERTIES COMPILE_DEFINITIONS WMLAB_VERSION="${PROJECT_VERSION}")

add_executable(wmlab main.cpp)
target_link_libraries(wmlab PRIVATE wmlab_cli)
set_target_properties(wmlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
