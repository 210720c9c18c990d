include(${PROJECT_SOURCE_DIR}/packaging/cmake/Deploy.cmake)
covey_install_runtime(Covey.app/Contents Samples)
configure_file(packaging/macos/Info.plist.in Info.plist)
install(FILES ${PROJECT_BINARY_DIR}/Info.plist DESTINATION Covey.app/Contents)

find_program(MACDEPLOYQT macdeployqt HINTS ${Qt6_DIR}/../../../bin REQUIRED)
install(CODE "
    execute_process(COMMAND_ERROR_IS_FATAL ANY WORKING_DIRECTORY \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\"
        COMMAND \"${MACDEPLOYQT}\" Covey.app \"-qmldir=${PROJECT_SOURCE_DIR}/qml\" \"-qmlimport=${PROJECT_BINARY_DIR}/qml\"
                -executable=Covey.app/Contents/MacOS/covey-player -executable=Covey.app/Contents/MacOS/covey)")

set(CPACK_GENERATOR DragNDrop)
