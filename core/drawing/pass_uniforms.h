#pragma once

#include "core/drawing/packed_scene.h"
#include "core/drawing/viewpoint.h"

namespace covey {

/// What the passes over a whole picture need to know.
struct PassUniforms {
    PassUniforms() = default;
    PassUniforms(const PackedScene& packed, const Viewpoint& wanted);

    Viewpoint viewpoint;     ///< With a near plane that suits what is in view.
    bool hasMirror = false;  ///< Whether the ground is water that mirrors the scene.
    /// The size of the view at a depth of 1, whether it is orthographic, and the distance of ambient occlusion.
    glm::vec4 occlusion{0};
    /// The focus distance, and the radius of the blur of what is far away, as shares of the width and the height.
    Vec3 defocus{0};
    /// The strength of bloom, the brightness at which it starts, and the ToneMapping.
    Vec3 film{0};
};

/// One section of a MeshBatch, as mesh.frag takes it.
struct MaterialUniforms {
    MaterialUniforms() = default;
    MaterialUniforms(const MeshBatch& batch, std::size_t section);

    int moving = 0;  ///< How many of the mesh's vertices move.
    int culled = 0;  ///< The winding that is left out: 1 for clockwise, -1 for anticlockwise, and 0 for none.
    bool blends = false;
    bool isMasked = false;        ///< Whether its alpha cuts holes in it.
    std::string_view variant;     ///< The part of the shaders' names that says which textures they read.
    std::string_view lowVariant;  ///< The same at low quality, which does without the maps of normals and occlusion.
    glm::mat4 factors{0};         ///< material.glsl names these.
    std::array<glm::mat4, 5> uvTransforms{};  ///< By Material::Input.

    bool operator==(const MaterialUniforms&) const = default;
};

}  // namespace covey
