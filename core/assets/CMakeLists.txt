pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
covey_library(assets
    SOURCES built_in_shapes.cpp figure.cpp file_cache.cpp gltf/gltf_file.cpp gltf/gltf_reader.cpp model.cpp sprites.cpp
    PUBLIC covey_base
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::tinygltf)
