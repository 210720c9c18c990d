#pragma once

#include <span>
#include "core/assets/posed_mesh.h"
#include "core/base/color_space.h"

namespace covey {

// What the writers need to know of a posed mesh's colors, vertices and textures.

/// In linear light.
inline Vec3 linearOf(std::uint32_t rgb) { return linearOf(Color::rgb(rgb)); }
std::uint32_t rgbOf(const Color& color);

/// The vertices of one section. A list that is empty has none.
template <class Item>
std::span<const Item> partOf(const std::vector<Item>& all, const PosedMesh::Section& section) {
    return all.empty() ? std::span<const Item>() : std::span(all).subspan(section.firstVertex, section.vertices);
}
/// False if it is flat-shaded.
bool hasNormals(const PosedMesh::Shape& shape, const PosedMesh::Section& section);
/// Of its vertices, in linear light.
Vec3 meanColorOf(const PosedMesh& mesh, const PosedMesh::Section& section);
bool readsUvSet(const Material& material, std::size_t set);

/// A texture's transform in glTF's terms: it scales, then turns, then moves.
struct UvPlacement {
    static UvPlacement of(const glm::mat3x2& transform);

    Vec2 scale{1};
    float radians = 0;
    Vec2 offset{0};
};

/// "png" or "jpeg"; empty if it is neither.
std::string_view imageTypeOf(std::string_view bytes);

}  // namespace covey
