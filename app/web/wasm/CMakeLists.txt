# covey.wasm: covey.h, and the calls in calls.cpp. It needs none of Emscripten's JavaScript; src/wasm.ts loads it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(EMSCRIPTEN)
    add_executable(covey_wasm ${sources})
else()
    # Nothing links it, but the linter needs its flags.
    add_library(covey_wasm OBJECT EXCLUDE_FROM_ALL ${sources})
endif()
covey_own_headers(covey_wasm)
target_link_libraries(covey_wasm PRIVATE covey_hosting covey_drawing covey_voices)
if(NOT EMSCRIPTEN)
    return()
endif()
set_target_properties(covey_wasm PROPERTIES OUTPUT_NAME covey SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

target_compile_options(covey_tinygltf PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/no_streams.h)

# The code that unwinds adds to the download. These catch nothing, and throw only when memory runs out, which ends the run.
foreach(name schema scene cache geometry sim present drawing voices)
    target_compile_options(covey_${name} PRIVATE -fignore-exceptions)
endforeach()
# These parts of the simulation do throw, and no option undoes that one, so they are compiled here.
get_target_property(sim_sources covey_sim SOURCES)
set(throwing ${sim_sources})
list(FILTER throwing INCLUDE REGEX "/(saved_[a-z]+|nav_tile)\\.cpp$")
list(REMOVE_ITEM sim_sources ${throwing})
set_target_properties(covey_sim PROPERTIES SOURCES "${sim_sources}")
add_library(covey_sim_throwing OBJECT ${throwing})
target_link_libraries(covey_sim_throwing PRIVATE covey_sim covey_sim_internals)
target_link_libraries(covey_wasm PRIVATE covey_sim_throwing)

set(exports _malloc _free)
foreach(file ${PROJECT_SOURCE_DIR}/core/api/include/covey.h calls.cpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(STRINGS ${file} calls REGEX "^COVEY_API ")
    list(TRANSFORM calls REPLACE "^.* (covey_[a-z_]+)\\(.*$" "_\\1")
    list(APPEND exports ${calls})
endforeach()
list(FILTER exports INCLUDE REGEX "^_[a-z_]+$")
list(REMOVE_ITEM exports _covey_load_file _covey_load_memory _covey_load_hosted)
list(JOIN exports , exports)
target_link_options(covey_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB
                                       -sEXPORTED_FUNCTIONS=${exports})
