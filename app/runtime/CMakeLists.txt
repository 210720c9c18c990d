# The programs find these files from their own folder, so the build's folder is laid out as an installation is.
if(LINUX)
    set(starter_path libexec/covey/starter)
    add_executable(covey_starter starter.cpp)
    target_link_libraries(covey_starter PRIVATE covey_options ${CMAKE_DL_LIBS})
    set_target_properties(covey_starter PROPERTIES
        OUTPUT_NAME starter RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/covey)
    install(TARGETS covey_starter DESTINATION libexec/covey)
    configure_file(qt.conf ${PROJECT_BINARY_DIR}/share/covey/qt.conf COPYONLY)
    configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_BINARY_DIR}/share/covey/LICENSE COPYONLY)
    install(FILES qt.conf ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/covey)

    add_executable(covey_gather gather.cpp)
    target_link_libraries(covey_gather PRIVATE covey_export)
    set_target_properties(covey_gather PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
elseif(WIN32)
    set(starter_path share/covey/starter.cmd)
    install(FILES starter.cmd DESTINATION share/covey)
else()
    set(starter_path share/covey/starter.command)
    install(PROGRAMS starter.command DESTINATION Covey.app/Contents/share/covey)
endif()
set(starter_path ${starter_path} PARENT_SCOPE)

# `packaging/dev web` writes this folder. It is outside this build, which does not wait for Emscripten.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/covey/web DESTINATION $<IF:$<BOOL:${APPLE}>,Covey.app/Contents/,>share/covey OPTIONAL)
