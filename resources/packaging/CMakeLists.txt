# Lessons, samples and translations are inside the program, so it is all there is to run.
if(WIN32)
    install(TARGETS wmlab wmlab_console DESTINATION .)
    install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION .)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs $ENV{WMLAB_WINDOWS}/target/licences DESTINATION .)
    install(FILES ../export/README.md DESTINATION resources/export)
    foreach(package gcc-mingw-w64-base mingw-w64-common libz-mingw-w64-dev qt6-translations-l10n)
        install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${package}.txt)
    endforeach()
    # Debian's files refer to these for the full texts.
    foreach(licence Apache-2.0 BSD GPL-2 GPL-3 LGPL-2.1 LGPL-3)
        install(FILES /usr/share/common-licenses/${licence} DESTINATION licences RENAME ${licence}.txt)
    endforeach()
    set(CPACK_GENERATOR ZIP)
    set(CPACK_STRIP_FILES ON)
    include(CPack)
    return()
endif()

include(GNUInstallDirs)
install(TARGETS wmlab)
install(FILES wmlab.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ../icons/wmlab.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES copyright TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ../export/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/resources/export)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)

configure_file(wmlab.1 wmlab.1 @ONLY)
set(manual ${CMAKE_CURRENT_BINARY_DIR}/wmlab.1)
file(ARCHIVE_CREATE OUTPUT ${manual}.gz PATHS ${manual} FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Watermark Lab")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Watermark Lab draws the watermarks, windows and late events that Flink would
make of typed events or a recorded stream, and explains them. It has lessons
in English and Chinese, and exports its settings as a Flink job.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see. libqt6svg6 has the plugin for SVG icons.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, libqt6svg6, qt6-translations-l10n, tzdata, fonts-noto-core, fonts-noto-cjk, fonts-dejavu-core, hicolor-icon-theme")
# Since Debian 13, it has the zone links such as US/Pacific.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS tzdata-legacy)
include(CPack)
