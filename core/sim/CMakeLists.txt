# covey_module(FOLDER STRUCT...) notes a folder's files, and adds its structs to `goals`, `conditions`, `actions`
# or `terms`.
macro(covey_module folder)
    cmake_path(SET path ${folder})
    cmake_path(GET path PARENT_PATH family)
    cmake_path(GET path FILENAME name)
    string(REPLACE ";" ", " structs "${ARGN}")
    string(APPEND ${family} ", ${structs}")
    string(APPEND module_includes "#include \"core/sim/${folder}/${name}_fields.h\"\n")
    list(APPEND module_headers ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${name}_fields.h)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(APPEND module_sources ${files})
endmacro()
include(modules.cmake)

set(module_tests ${module_sources})
list(FILTER module_tests INCLUDE REGEX "_test\\.cpp$")
list(FILTER module_sources EXCLUDE REGEX "_test\\.cpp$")
set_property(GLOBAL PROPERTY COVEY_MODULE_TESTS ${module_tests})

# The scene's library has the modules' fields, and nothing else of them.
configure_file(compile/module_kinds.cpp.in module_kinds.cpp @ONLY)
configure_file(compile/module_compilers.cpp.in module_compilers.cpp @ONLY)
target_sources(covey_scene PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/module_kinds.cpp)
covey_headers(covey_scene PRIVATE ${module_headers})

# Only the headers at the top of this folder are public.
file(GLOB own_sources CONFIGURE_DEPENDS *.h *.cpp */*.cpp)
covey_library(sim
    SOURCES ${own_sources} ${module_sources} ${CMAKE_CURRENT_BINARY_DIR}/module_compilers.cpp
    PUBLIC covey_geometry)

# A SIMD kernel includes itself, so it cannot share a unit with other files.
get_target_property(sources covey_sim SOURCES)
foreach(source IN LISTS sources)
    file(STRINGS ${source} includes_itself REGEX "^#define HWY_TARGET_INCLUDE")
    if(includes_itself)
        list(APPEND kernels ${source})
    endif()
endforeach()
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The rest are for the simulation itself and its tests.
file(GLOB internal_headers CONFIGURE_DEPENDS */*.h */*/*.h)
add_library(covey_sim_internals INTERFACE)
covey_headers(covey_sim_internals INTERFACE ${internal_headers} ${kernels})
target_link_libraries(covey_sim PRIVATE covey_sim_internals)

# Highway builds each kernel once for each SimdLevel, and for no other target. Its assertions would need its library.
target_compile_definitions(covey_sim PRIVATE HWY_IS_DEBUG_BUILD=0)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES arm64)
    target_compile_definitions(covey_sim PRIVATE HWY_COMPILE_ALL_ATTAINABLE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL)")
else()
    # The second keeps Highway from adding "+crypto" to its functions on Arm, which GCC then cannot inline into others.
    target_compile_definitions(covey_sim PRIVATE HWY_COMPILE_ONLY_STATIC TOOLCHAIN_MISS_SYS_AUXV_H
        "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
endif()
if(EMSCRIPTEN)
    # A page's download is kept small, but for the kernels.
    set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS "-O3;-fno-lto")
elseif(NOT MSVC)
    target_compile_options(covey_sim PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3> -fno-trapping-math)
    # A loop that `vectorized` asks for is right either way.
    target_compile_options(covey_sim PRIVATE $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)
endif()
