#pragma once

#include <memory>

#include <QByteArray>
#include <QImage>

#include "core/assets/posed_mesh.h"
#include "core/present/draw_list.h"

namespace covey {

/// A posed mesh as the GPU takes it, with its clips in a texture, so that any number of them is still one draw.
struct GpuMesh {
    static constexpr int textureWidth = 2048;

    struct Vertex {
        Vec3 position;
        Vec3 normal;
        Vec2 uv;
        Vec2 slot;  ///< The first number is its place among those that move, or -1.
        glm::vec4 color;
    };
    struct Section {
        QByteArray vertices;
        QByteArray triangles;
        Material material;
        QImage image;
    };

    /// Made once for each posed mesh.
    static std::shared_ptr<const GpuMesh> of(AssetStore& assets, const std::shared_ptr<const PosedMesh>& posedMesh);

    /// Which frame of the texture shows this, with a fraction toward the next; -1 at rest.
    float frameOf(const ClipSample& sample) const {
        return sample.clip && moving > 0 ? float(*sample.clip * (framesInClip + 1)) + sample.phase * float(framesInClip)
                                         : -1;
    }

    Aabb bounds;
    Vec3 meanColor{1};  ///< sRGB.
    std::vector<Section> sections;
    std::size_t moving = 0;
    std::size_t framesInClip = 1;
    QByteArray frames;  ///< Four floats a texel: frame by frame, each moving vertex's position and normal.
};

}  // namespace covey
