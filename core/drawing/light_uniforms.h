#pragma once

#include "core/drawing/packed_scene.h"
#include "core/drawing/shadow_atlas.h"

namespace covey {

/// The lights, the sky and the fog, as the uniforms and textures that all materials share. Numbers are packed into
/// matrices, since each uniform costs a binding in each material; uniforms.glsl names their parts.
struct LightUniforms {
    LightUniforms() = default;
    LightUniforms(const PackedScene& packed, const Viewpoint& viewpoint);

    /// The part of the shaders' names that says which of these features they have.
    std::string variant;
    /// The end of that, which is for the fog.
    std::string fogVariant;
    /// The part that says what the sky has beside its table: clouds and a sun's disc, or a panorama.
    std::string skyVariant;

    glm::mat4 sun{0};
    glm::mat4 sunSpace{1};
    glm::mat4 cascades{0};
    std::array<glm::mat4, 3> irradiance{};
    glm::mat4 weather{0};
    glm::mat4 backdrop{0};
    glm::mat4 toPicture{1};  ///< From the world to the picture's clip space, as OpenGL has it.
    bool hasGround = false;
    bool groundIsWater = false;

    glm::ivec2 atlasSize{1};  ///< Of the shadow atlas.
    std::vector<ShadowTile> tiles;

    // Those that no shader of these variants reads may be null.
    Image lamps;
    Image skyTable;
    Image reflections;
    Image panorama;
    Image noise;

private:
    /// What the directional lights give to a level surface, and how many lights there are beside the sun.
    struct LightTotals {
        Vec3 onGround{0};
        int lamps = 0;
    };

    LightTotals takeLights(const PackedScene& packed, const Viewpoint& viewpoint);
    void takeSky(const PackedScene& packed, const Viewpoint& viewpoint, const LightTotals& totals);
};

}  // namespace covey
