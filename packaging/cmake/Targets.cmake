# What all of Covey's targets have in common.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The first lets it cache units that have a precompiled header. The second spares a miss the preprocessor's run.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1
                                    ${CCACHE_PROGRAM})
endif()

if(NOT PROJECT_IS_TOP_LEVEL AND NOT MSVC)
    # A game's own flags reach us, and this one would change every run.
    add_compile_options(-fno-fast-math)
endif()

if(EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
    add_compile_options(-msimd128 -fwasm-exceptions -fno-rtti -fno-threadsafe-statics -fno-c++-static-destructors)
    add_link_options(-msimd128 -fwasm-exceptions)
    # No format of ours asks for a locale, and the code for one is large.
    add_compile_definitions(FMT_STATIC_THOUSANDS_SEPARATOR=44)
    # Inlined, vectors stay in registers, which is both smaller and faster.
    add_compile_definitions(GLM_FORCE_INLINE)
endif()

add_library(covey_options INTERFACE)

if(MSVC)
    target_compile_options(covey_options INTERFACE /W4 /fp:precise /utf-8 /bigobj)
    target_compile_definitions(covey_options INTERFACE NOMINMAX)
else()
    # A fused multiply-add rounds differently, and a run must give the same bits on every processor.
    target_compile_options(covey_options INTERFACE -Wall -Wextra -Wno-missing-field-initializers
                                                   -ffp-contract=off -fno-math-errno)
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${COVEY_WARNINGS_AS_ERRORS})

# covey_headers(TARGET SCOPE file...) lets a target include these files by their paths in the project. No target has the
# project's root on its include path: each gets a folder of one-line headers that forward to its own. So a header cannot
# be reached without linking the target that offers it.
function(covey_headers target scope)
    set(folder ${PROJECT_BINARY_DIR}/include/${target}-${scope})
    file(GLOB_RECURSE stale ${folder}/*)
    foreach(header IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH header NORMALIZE)
        cmake_path(RELATIVE_PATH header BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
        file(CONFIGURE OUTPUT ${folder}/${path} CONTENT "#include \"@header@\"\n" @ONLY)
        list(REMOVE_ITEM stale ${folder}/${path})
    endforeach()
    if(stale)
        file(REMOVE ${stale})
    endif()
    target_include_directories(${target} ${scope} ${folder})
endfunction()

# covey_own_headers(TARGET) gives a program or a shared library the headers of the present folder.
function(covey_own_headers target)
    file(GLOB headers CONFIGURE_DEPENDS *.h)
    covey_headers(${target} PRIVATE ${headers})
endfunction()

# covey_library(NAME [SOURCES file...] [PUBLIC target...] [PRIVATE target...]) makes the static library covey_NAME, and
# offers the headers among its sources. By default those are all the files under the present folder, but for main.cpp.
function(covey_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
    if(NOT arg_SOURCES)
        file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS *.cpp *.h)
        list(REMOVE_ITEM arg_SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
    endif()
    add_library(covey_${name} STATIC ${arg_SOURCES})
    target_link_libraries(covey_${name} PUBLIC covey_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    list(FILTER arg_SOURCES INCLUDE REGEX "\\.h$")
    covey_headers(covey_${name} PUBLIC ${arg_SOURCES})
endfunction()

# covey_program(TARGET [CONSOLE]) installs one of the three programs. They find each other, so they share a folder.
function(covey_program target)
    if(APPLE)
        set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH @executable_path/../Frameworks)
        install(TARGETS ${target} DESTINATION Covey.app/Contents/MacOS)
    else()
        install(TARGETS ${target})
    endif()
    if(WIN32)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/utf8.manifest)
        if(NOT CONSOLE IN_LIST ARGN)
            set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE ON)
        endif()
    endif()
endfunction()
