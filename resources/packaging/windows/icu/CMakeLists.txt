# With ICU, Qt reads GB18030 and the other encodings, and knows IANA's zones, which Windows only approximates.
# ICU's own build would have to be made twice, for tools that only repack the data that it comes with.
cmake_minimum_required(VERSION 3.25)
project(wmlab_icu LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)
set(icu ${SOURCES}/icu/source)

file(READ ${icu}/common/unicode/uconfig.h usual)
file(CONFIGURE OUTPUT include/unicode/uconfig.h @ONLY CONTENT [[
#define U_STATIC_IMPLEMENTATION 1
#define UCONFIG_NO_REGULAR_EXPRESSIONS 1
#define UCONFIG_NO_TRANSLITERATION 1
#define UCONFIG_NO_MF2 1
@usual@]])
add_compile_options(-include ${CMAKE_BINARY_DIR}/include/unicode/uconfig.h)
include_directories(${icu}/common ${icu}/i18n)

file(GLOB common ${icu}/common/*.cpp)
add_library(icuuc ${common})
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION)
file(GLOB i18n ${icu}/i18n/*.cpp)
add_library(icui18n ${i18n})
target_compile_definitions(icui18n PRIVATE U_I18N_IMPLEMENTATION)

file(GLOB data ${icu}/data/in/icudt*l.dat)
string(REGEX REPLACE ".*/(icudt[0-9]+)l\\.dat" "\\1_dat" symbol ${data})
file(CONFIGURE OUTPUT data.c @ONLY CONTENT [[
__asm__(".section .rdata,\"dr\"\n.balign 16\n.globl @symbol@\n@symbol@:\n.incbin \"@data@\"");
]])
add_library(icudata ${CMAKE_BINARY_DIR}/data.c)

install(TARGETS icuuc icui18n icudata)
install(DIRECTORY ${icu}/common/unicode ${icu}/i18n/unicode ${CMAKE_BINARY_DIR}/include/unicode TYPE INCLUDE)
