# Draco holds another version of tinygltf, whose functions would be taken for ours and corrupt memory. So ours is compiled
# here from its header, in a namespace of its own.
find_path(TINYGLTF_HEADERS tiny_gltf.h REQUIRED)
file(CONFIGURE OUTPUT tinygltf.cpp CONTENT "#define TINYGLTF_IMPLEMENTATION\n#include <nlohmann/json.hpp>\n#include <tiny_gltf.h>\n")
add_library(covey_tinygltf STATIC ${CMAKE_CURRENT_BINARY_DIR}/tinygltf.cpp)
target_include_directories(covey_tinygltf SYSTEM PUBLIC ${TINYGLTF_HEADERS})
target_compile_definitions(covey_tinygltf PUBLIC
    tinygltf=covey_tinygltf TINYGLTF_NO_INCLUDE_JSON TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
target_link_libraries(covey_tinygltf PRIVATE covey_options nlohmann_json::nlohmann_json)

covey_library(assets
    PUBLIC covey_base
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json covey_tinygltf)

if(COVEY_COMPRESSED_MODELS)
    find_package(draco CONFIG REQUIRED GLOBAL)
    find_package(meshoptimizer CONFIG REQUIRED GLOBAL)
    target_link_libraries(covey_assets PRIVATE draco::draco meshoptimizer::meshoptimizer)
    set_source_files_properties(gltf/gltf_compression.cpp PROPERTIES
        COMPILE_DEFINITIONS COVEY_COMPRESSED_MODELS SKIP_PRECOMPILE_HEADERS ON)
endif()
