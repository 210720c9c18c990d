#pragma once

#include <memory>

#include <QByteArray>
#include <QImage>

#include "core/assets/baked_clips.h"

namespace covey {

struct ClothSurface;

/// A mesh as the GPU takes it.
struct GpuMesh {
    /// Of `frames`, as pose.glsl has it.
    static constexpr int textureWidth = 4096;

    struct Vertex {
        Vec3 position{0};
        Vec3 normal{0};  ///< Zero if it is flat-shaded.
        Vec2 uv{0};
        Vec2 secondUv{0};
        glm::vec4 color{1};
        float slot = -1;  ///< In the baked clips; -1 if it does not move.
        float unused = 0;
    };
    struct Section {
        QByteArray vertices;
        QByteArray triangles;
        Material material;
        std::array<QImage, 5> images;  ///< By Material::Input, with straight alpha. Null where there is none.
    };

    /// With these of its clips. It is made once.
    static std::shared_ptr<const GpuMesh> of(AssetStore& assets, const std::shared_ptr<const PosedMesh>& mesh,
                                             const std::vector<std::uint32_t>& clips);
    /// `image` may be null.
    static std::shared_ptr<const GpuMesh> ofCloth(const ClothSurface& cloth, const QImage& image);

    std::vector<Section> sections;
    Aabb bounds;                      ///< In any pose.
    std::optional<BakedClips> clips;  ///< If any vertex moves. Its texels have gone to `frames`.
    QImage frames;                    ///< Four floats a texel.
    Vec3 meanColor{1};                ///< Linear.
};

}  // namespace covey
