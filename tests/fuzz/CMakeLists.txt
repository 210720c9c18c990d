option(COVEY_BUILD_FUZZERS "Link the fuzz targets with libFuzzer; it needs Clang" OFF)

covey_library(fuzzing SOURCES field_mutator.cpp field_mutator.h trials.cpp trials.h PUBLIC covey_io)
target_compile_definitions(covey_fuzzing PRIVATE COVEY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

foreach(name scene recording cache saved_game model sks pex plist)
    if(COVEY_BUILD_FUZZERS)
        add_executable(fuzz_${name} ${name}_fuzzer.cpp)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        # Compiled all the same, so that it keeps up with the code that it calls.
        add_library(fuzz_${name} OBJECT ${name}_fuzzer.cpp)
    endif()
    target_link_libraries(fuzz_${name} PRIVATE covey_fuzzing)
endforeach()
target_link_libraries(fuzz_saved_game PRIVATE covey_hosting)
target_compile_definitions(fuzz_saved_game PRIVATE
    COVEY_SAVED_SCENE="${PROJECT_SOURCE_DIR}/tests/fixtures/saved-game-1/camp.covey.json")

if(COVEY_BUILD_FUZZERS)
    foreach(name schema cache assets scene sim run present io)
        target_compile_options(covey_${name} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    # A tick compares nothing with the input's bytes, and tracing its comparisons would only slow it.
    target_compile_options(covey_sim PRIVATE -fno-sanitize-coverage=trace-cmp,stack-depth)
endif()
