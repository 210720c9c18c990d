# The web player takes these objects too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB headers CONFIGURE_DEPENDS *.h)
add_library(covey_hosting OBJECT ${sources})
covey_headers(covey_hosting PUBLIC ${headers})
target_include_directories(covey_hosting PUBLIC include)
target_link_libraries(covey_hosting PUBLIC covey_present covey_run)
target_compile_definitions(covey_hosting PRIVATE $<$<BOOL:${WIN32}>:COVEY_BUILDING_LIBRARY>)
if(EMSCRIPTEN)
    return()
endif()

add_library(covey_api SHARED)
add_library(Covey::covey ALIAS covey_api)
target_link_libraries(covey_api PRIVATE covey_hosting)
target_include_directories(covey_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# The soname changes only if covey.h breaks a program, which it must not.
set_target_properties(covey_api PROPERTIES
    OUTPUT_NAME covey EXPORT_NAME covey SOVERSION 1 VERSION 1.${PROJECT_VERSION})
if(APPLE)
    target_link_options(covey_api PRIVATE LINKER:-exported_symbol,_covey_*)
elseif(NOT WIN32)
    target_link_options(covey_api PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    set_target_properties(covey_api PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

# It carries its own C++ library, so that it runs in any engine, whatever that has.
if(MINGW)
    target_link_options(covey_api PRIVATE -static)
    set_target_properties(covey_api PROPERTIES PREFIX "")
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_link_options(covey_api PRIVATE -static-libstdc++ -static-libgcc LINKER:--no-undefined)
endif()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(CoveyConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(covey.pc.in covey.pc @ONLY)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Covey)
install(TARGETS covey_api EXPORT Covey
    LIBRARY COMPONENT dev ARCHIVE COMPONENT dev RUNTIME COMPONENT dev INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/covey.h TYPE INCLUDE COMPONENT dev)
install(EXPORT Covey NAMESPACE Covey:: FILE CoveyTargets.cmake DESTINATION ${package_folder} COMPONENT dev)
install(FILES CoveyConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/CoveyConfigVersion.cmake
    DESTINATION ${package_folder} COMPONENT dev)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/covey.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT dev)
install(FILES ../LICENSE ../NOTICES DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/libcovey-dev COMPONENT dev)
