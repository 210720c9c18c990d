find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
include(GoogleTest)

covey_library(test_support SOURCES support/audit.cpp support/model_folder.cpp support/scenes.cpp support/trial.cpp
    PUBLIC covey_run covey_present GTest::gtest GTest::gmock fmt::fmt)
target_compile_definitions(covey_test_support PRIVATE COVEY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# The time goes into what they call, so optimizing the tests themselves would only slow the build.
set(unoptimized $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

function(covey_tests name)
    add_executable(${name} ${ARGN})
    target_compile_options(${name} PRIVATE ${unoptimized})
endfunction()

add_subdirectory(core)
add_subdirectory(bench)
add_subdirectory(fuzz)
if(COVEY_BUILD_PROGRAMS)
    add_subdirectory(app)
    add_subdirectory(threads)
    add_subdirectory(ui)
endif()
add_subdirectory(format)
