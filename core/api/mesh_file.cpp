#include "core/api/mesh_file.h"

#include <fmt/format.h>

namespace covey {

std::string glbOfTriangles(std::span<const Vec3> positions, std::span<const std::uint32_t> corners) {
    const std::size_t binary = positions.size_bytes() + corners.size_bytes();
    std::string json =
        fmt::format(R"({{"asset":{{"version":"2.0"}},"scene":0,"scenes":[{{"nodes":[0]}}],"nodes":[{{"mesh":0}}],)"
                    R"("meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"indices":1}}]}}],)"
                    R"("accessors":[{{"bufferView":0,"componentType":5126,"type":"VEC3","count":{}}},)"
                    R"({{"bufferView":0,"byteOffset":{},"componentType":5125,"type":"SCALAR","count":{}}}],)"
                    R"("bufferViews":[{{"buffer":0,"byteLength":{}}}],"buffers":[{{"byteLength":{}}}]}})",
                    positions.size(), positions.size_bytes(), corners.size(), binary, binary);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t number) {
        const auto narrow = std::uint32_t(number);
        return std::string(reinterpret_cast<const char*>(&narrow), sizeof narrow);
    };
    constexpr std::size_t headers = 28;
    std::string glb = "glTF" + word(2) + word(headers + json.size() + binary) + word(json.size()) + "JSON" + json +
                      word(binary) + std::string("BIN", 4);
    glb.append(reinterpret_cast<const char*>(positions.data()), positions.size_bytes());
    return glb.append(reinterpret_cast<const char*>(corners.data()), corners.size_bytes());
}

}  // namespace covey
