set(COVEY_MAINTAINER "The Covey project <covey@example.org>" CACHE STRING "Who answers for the Debian packages")
set(here ${CMAKE_CURRENT_LIST_DIR})
set(share ${CMAKE_INSTALL_DATADIR})

# install_gzipped(FILE DESTINATION COMPONENT), as Debian wants manual pages and changelogs.
function(install_gzipped file destination component)
    cmake_path(GET file FILENAME name)
    set(made ${PROJECT_BINARY_DIR}/gzipped/${component}/${name})
    configure_file(${file} ${made} @ONLY)
    execute_process(COMMAND gzip -9nf ${made} COMMAND_ERROR_IS_FATAL ANY)
    install(FILES ${made}.gz DESTINATION ${destination} COMPONENT ${component})
endfunction()

install(DIRECTORY resources/models resources/scenes DESTINATION ${share}/covey)
install(FILES ${here}/covey-editor.desktop ${here}/covey-player.desktop DESTINATION ${share}/applications)
install(FILES ${here}/covey.xml DESTINATION ${share}/mime/packages)
install(FILES ${here}/org.covey.Covey.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES resources/icons/covey.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES README.md CHANGELOG.md ${here}/copyright DESTINATION ${share}/doc/covey)
install(DIRECTORY docs DESTINATION ${share}/doc/covey)
foreach(program covey covey-editor covey-player)
    install_gzipped(${here}/man/${program}.1 ${CMAKE_INSTALL_MANDIR}/man1 programs)
endforeach()
install_gzipped(${here}/changelog ${share}/doc/covey programs)
install_gzipped(${here}/changelog ${share}/doc/libcovey-dev dev)
install(FILES ${here}/copyright DESTINATION ${share}/doc/libcovey-dev COMPONENT dev)

set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT ${COVEY_MAINTAINER})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SOURCE covey)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME covey)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS ffmpeg)
file(STRINGS packaging/debian/run.txt run_time_packages REGEX "^[^#]")
list(JOIN run_time_packages ", " CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION "Covey is an editor, a player and a command for flocks, schools, crowds and
game enemies, with their particles, cloth and sound. Scenes run the same
everywhere, and bake to glTF, USD, CSV and video.")

set(CPACK_DEBIAN_DEV_PACKAGE_NAME libcovey-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS libc6-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_CONTROL_EXTRA ${here}/triggers)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_DEV_DESCRIPTION "This C library runs Covey's scenes inside a game or a script. The package
holds the library, its header, and its files for CMake and pkg-config.")
