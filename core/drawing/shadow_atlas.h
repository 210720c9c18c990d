// Each light that casts shadows draws the depth of the meshes into tiles of one picture. The sun has up to three
// cascades, from the nearest to the eye to the widest; a point light has a tile for each face of a cube.

#pragma once

#include "core/base/math/aabb.h"
#include "core/drawing/viewpoint.h"

namespace covey {

struct LightSample;
struct MeshBatches;

/// A square of the atlas, in texels from its top left.
struct TileArea {
    /// The one that lies so many to its right.
    TileArea after(int tiles) const { return {corner + glm::ivec2(tiles * texels, 0), texels}; }

    glm::ivec2 corner{0};
    int texels = 0;  ///< Across.
};

struct ShadowTile {
    TileArea area;
    AffineTransform eye;
    glm::mat4 projection{1};
};

/// What a shader needs to find a point in one light's tiles, which lie side by side.
struct ShadowMap {
    AffineTransform eye;  ///< Rigid. Depth is measured along its -Z.
    TileArea firstTile;   ///< Empty if the light casts no shadows.
    /// For a directional light, each tile's middle and half of its size, in the eye's X and Y.
    std::vector<glm::vec4> cascades;
    float halfWidth = 1;  ///< For a lamp, of a tile at a depth of 1. It is negative if the tiles are a cube.
};

class ShadowAtlas {
public:
    ShadowAtlas(const MeshBatches& meshes, const Viewpoint& viewpoint, bool hasGround);

    /// The first directional light is the sun. Nothing within `clearance` of a lamp blocks it.
    ShadowMap add(const LightSample& light, bool isSun, float clearance);

    const std::vector<ShadowTile>& tiles() const { return tiles_; }
    glm::ivec2 size() const { return size_; }

private:
    void addCascades(const std::vector<float>& depths, int texels, ShadowMap& map);
    /// Of `count` tiles side by side, the first.
    TileArea allocate(int texels, int count);

    std::optional<Aabb> casters_;
    View view_;
    RenderQuality quality_;
    bool hasGround_;
    float subjectDepth_;
    int largestTile_;
    std::vector<ShadowTile> tiles_;
    glm::ivec2 next_{0};
    glm::ivec2 size_{1, 1};
};

}  // namespace covey
