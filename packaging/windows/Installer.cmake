include(${PROJECT_SOURCE_DIR}/packaging/cmake/Deploy.cmake)
covey_install_runtime(. samples)
include(InstallRequiredSystemLibraries)

find_program(WINDEPLOYQT windeployqt HINTS ${Qt6_DIR}/../../../bin REQUIRED)
install(CODE "
    execute_process(COMMAND_ERROR_IS_FATAL ANY WORKING_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}/bin\"
        COMMAND \"${WINDEPLOYQT}\" --no-compiler-runtime --no-translations --qmldir \"${PROJECT_SOURCE_DIR}/qml\"
                --qmlimport \"${PROJECT_BINARY_DIR}/qml\" covey-editor.exe covey-player.exe covey.exe)
    file(COPY \"${PROJECT_BINARY_DIR}/bin/\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/bin\" FILES_MATCHING PATTERN *.dll)")

set(CPACK_GENERATOR NSIS)
set(CPACK_PACKAGE_INSTALL_DIRECTORY Covey)
set(CPACK_PACKAGE_EXECUTABLES covey-editor Covey covey-player "Covey Player")
set(CPACK_NSIS_ENABLE_UNINSTALL_BEFORE_INSTALL ON)
set(CPACK_NSIS_MANIFEST_DPI_AWARE ON)
