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
