cmake_minimum_required(VERSION 3.25)
project(Covey VERSION 0.1.0 DESCRIPTION "Design things that move in groups" LANGUAGES C CXX)

option(COVEY_BUILD_PROGRAMS "Build the editor, the player and the command; they need Qt" ${PROJECT_IS_TOP_LEVEL})
option(COVEY_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(COVEY_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

include(GNUInstallDirs)
include(packaging/cmake/Targets.cmake)

add_subdirectory(core)
if(COVEY_BUILD_PROGRAMS)
    add_subdirectory(app)
    include(packaging/cmake/Package.cmake)
endif()
if(COVEY_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
