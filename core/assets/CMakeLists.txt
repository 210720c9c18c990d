# Draco holds another version of tinygltf, whose functions would be taken for ours and corrupt memory. So ours is compiled
# here from its header, in a namespace of its own.
file(CONFIGURE OUTPUT tinygltf.cpp CONTENT "#define TINYGLTF_IMPLEMENTATION\n#include <fstream>\n#include <nlohmann/json.hpp>\n#include <tiny_gltf.h>\n")
add_library(covey_tinygltf STATIC ${CMAKE_CURRENT_BINARY_DIR}/tinygltf.cpp)
target_compile_definitions(covey_tinygltf PUBLIC
    tinygltf=covey_tinygltf TINYGLTF_NO_INCLUDE_JSON TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE $<$<BOOL:${EMSCRIPTEN}>:TINYGLTF_NO_FS>)
target_link_libraries(covey_tinygltf PRIVATE covey_options covey_header_libraries)

covey_library(assets
    PUBLIC covey_base
    PRIVATE covey_tinygltf)

if(COVEY_COMPRESSED_MODELS)
    find_package(draco CONFIG REQUIRED GLOBAL)
    # Debian offers both kinds of library, and its target is the shared one.
    find_library(COVEY_STATIC_DRACO libdraco.a)
    target_link_libraries(covey_assets PRIVATE $<IF:$<BOOL:${COVEY_STATIC_DRACO}>,${COVEY_STATIC_DRACO},draco::draco>)
    set_source_files_properties(gltf/gltf_compression.cpp PROPERTIES
        COMPILE_DEFINITIONS COVEY_COMPRESSED_MODELS SKIP_PRECOMPILE_HEADERS ON)
endif()
