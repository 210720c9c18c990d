#include "core/io/export/bake/surface.h"

#include <algorithm>

namespace covey {

std::uint32_t rgbOf(const Color& color) {
    const glm::uvec3 bytes(glm::clamp(Vec3(color.r, color.g, color.b), 0.F, 1.F) * 255.F + 0.5F);
    return bytes.r << 16U | bytes.g << 8U | bytes.b;
}

bool hasNormals(const PosedMesh::Shape& shape, const PosedMesh::Section& section) {
    return std::ranges::count(partOf(shape.normals, section), Vec3(0)) == 0;
}

Vec3 meanColorOf(const PosedMesh& mesh, const PosedMesh::Section& section) {
    glm::dvec3 sum(0);
    for (const glm::vec4 color : partOf(mesh.colors, section)) sum += glm::dvec3(color);
    return sum / double(std::max<std::size_t>(section.vertices, 1));
}

bool readsUvSet(const Material& material, std::size_t set) {
    return std::ranges::any_of(material.textures,
                               [&](const Texture& texture) { return texture && texture.uvSet == set; });
}

UvPlacement UvPlacement::of(const glm::mat3x2& transform) {
    const float radians = std::atan2(-transform[0].y, transform[0].x) + 0.F;
    return {{glm::length(transform[0]), glm::dot(transform[1], Vec2(std::sin(radians), std::cos(radians)))},
            radians,
            transform[2]};
}

std::string_view imageTypeOf(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return "png";
    return bytes.starts_with("\xff\xd8\xff") ? "jpeg" : "";
}

}  // namespace covey
