pkg_check_modules(tinygltf QUIET IMPORTED_TARGET tinygltf)
if(NOT tinygltf_FOUND)
    # Outside Debian it is only a header.
    find_path(TINYGLTF_HEADERS tiny_gltf.h REQUIRED)
    file(CONFIGURE OUTPUT tinygltf.cpp CONTENT "#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n")
    add_library(covey_tinygltf STATIC ${CMAKE_CURRENT_BINARY_DIR}/tinygltf.cpp)
    target_include_directories(covey_tinygltf SYSTEM PUBLIC ${TINYGLTF_HEADERS})
    target_compile_definitions(covey_tinygltf PUBLIC TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
    target_link_libraries(covey_tinygltf PRIVATE nlohmann_json::nlohmann_json)
    add_library(PkgConfig::tinygltf ALIAS covey_tinygltf)
endif()
covey_library(assets
    PUBLIC covey_base
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::tinygltf)

if(COVEY_COMPRESSED_MODELS)
    find_package(draco CONFIG REQUIRED GLOBAL)
    find_package(meshoptimizer CONFIG REQUIRED GLOBAL)
    # Linked statically, Draco adds only its decoder, 0.6 MB of 2.8 MB. It must come after tinygltf, and no other target
    # may link it: it holds another version of that library, whose functions would be taken and corrupt memory.
    target_link_libraries(covey_assets PRIVATE
        $<IF:$<TARGET_EXISTS:draco::draco_static>,draco::draco_static,draco::draco> meshoptimizer::meshoptimizer)
    set_source_files_properties(gltf/gltf_compression.cpp PROPERTIES
        COMPILE_DEFINITIONS COVEY_COMPRESSED_MODELS SKIP_PRECOMPILE_HEADERS ON)
endif()
