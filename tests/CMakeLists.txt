find_package(GTest REQUIRED)
include(GoogleTest)

covey_library(test_support
    SOURCES support/caches.h support/gltf_draft.cpp support/gltf_draft.h support/hosted.h
            support/model_folder.cpp support/model_folder.h support/minds.h support/near.h support/no_images.h support/scenes.cpp
            support/scenes.h support/trial.cpp support/trial.h
    PUBLIC covey_run covey_present GTest::gtest GTest::gmock)
covey_library(audit SOURCES support/audit.cpp support/audit.h PUBLIC covey_sim PRIVATE covey_sim_internals)
target_compile_definitions(covey_test_support PRIVATE COVEY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# The time goes into what they call, so optimizing the tests themselves would only slow the build.
set(unoptimized $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

# covey_tests(NAME [file...]) makes a program of the sources in the present folder, and of these.
function(covey_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name} ${sources} ${ARGN})
    covey_own_headers(${name})
    target_compile_options(${name} PRIVATE ${unoptimized})
endfunction()

add_subdirectory(core)
add_subdirectory(sim)
add_subdirectory(bench)
add_subdirectory(fuzz)
if(COVEY_BUILD_PROGRAMS)
    add_subdirectory(app)
    add_subdirectory(hosts)
    add_subdirectory(blender)
    add_subdirectory(threads)
    add_subdirectory(ui)
endif()
add_subdirectory(format)
