#pragma once

#include <memory>

#include "core/assets/baked_clips.h"
#include "core/drawing/image.h"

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
        std::vector<Vertex> vertices;
        std::vector<std::uint32_t> triangles;
        Material material;
        std::array<Image, 5> images;  ///< By Material::Input, with straight alpha. Null where there is none.
    };

    /// With these of its clips. It is made once.
    static std::shared_ptr<const GpuMesh> of(AssetStore& assets, const ImageDecoder& images,
                                             const std::shared_ptr<const PosedMesh>& mesh,
                                             const std::vector<std::uint32_t>& clips);
    /// `image` may be null.
    static std::shared_ptr<const GpuMesh> ofCloth(const ClothSurface& cloth, const Image& image);

    /// Sets its bounds and, if any vertex moves, its clips and its frames.
    void takeFrames(BakedClips baked);

    std::vector<Section> sections;
    Aabb bounds;                      ///< In any pose.
    std::optional<BakedClips> clips;  ///< If any vertex moves. Its texels have gone to `frames`.
    Image frames;                     ///< Four floats a texel.
    Vec3 meanColor{1};                ///< Linear.
};

}  // namespace covey
