# The libraries whose own builds do not make a static library for Windows.
cmake_minimum_required(VERSION 3.25)
project(wmlab_libraries LANGUAGES C CXX)

file(GLOB lua ${SOURCES}/lua5.4/src/l*.c)
list(FILTER lua EXCLUDE REGEX "/luac?\\.c$")
add_library(lua5.4 ${lua})
# Debian's patch of luaconf.h asks for this header, which says where to look for modules. The sandbox loads none.
file(WRITE ${CMAKE_BINARY_DIR}/lua5.4-deb-multiarch.h "#define DEB_HOST_MULTIARCH \"\"\n")
target_include_directories(lua5.4 PRIVATE ${CMAKE_BINARY_DIR})
file(GLOB headers ${SOURCES}/lua5.4/src/lua*.h* ${SOURCES}/lua5.4/src/lauxlib.h)

set(gif dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
list(TRANSFORM gif PREPEND ${SOURCES}/giflib/)
add_library(gif ${gif})

add_library(csv ${SOURCES}/libcsv/libcsv.c)

find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport)
add_library(QCustomPlotQt6 ${SOURCES}/qcustomplot/qcustomplot.cpp ${SOURCES}/qcustomplot/qcustomplot.h)
set_target_properties(QCustomPlotQt6 PROPERTIES AUTOMOC ON)
target_compile_options(QCustomPlotQt6 PRIVATE -Wno-deprecated-declarations)
target_link_libraries(QCustomPlotQt6 PUBLIC Qt6::Widgets Qt6::PrintSupport)

install(TARGETS lua5.4 gif csv)
install(TARGETS QCustomPlotQt6 EXPORT QCustomPlotQt6Config INCLUDES DESTINATION include)
install(EXPORT QCustomPlotQt6Config NAMESPACE QCustomPlotQt6:: DESTINATION lib/cmake/QCustomPlotQt6)
install(FILES ${headers} ${CMAKE_BINARY_DIR}/lua5.4-deb-multiarch.h ${SOURCES}/giflib/gif_lib.h ${SOURCES}/libcsv/csv.h
    ${SOURCES}/qcustomplot/qcustomplot.h TYPE INCLUDE)
