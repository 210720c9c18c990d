#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/vec4.hpp>

#include "core/assets/asset_store.h"
#include "core/assets/material.h"
#include "core/base/math/affine_transform.h"

namespace covey {

inline constexpr std::uintmax_t mostModelBytes = std::uintmax_t{512} << 20U;
/// With every use of a mesh counted.
inline constexpr std::size_t mostModelTriangles = 5'000'000;

/// A glTF file whose every index has been checked.
struct Model {
    struct Morph {
        std::vector<Vec3> positions;
        std::vector<Vec3> normals;
    };
    /// Each list of a vertex's data is empty, or as long as `positions`.
    struct Primitive {
        std::vector<Vec3> positions;
        std::vector<Vec3> normals;
        std::vector<Vec2> uvs;
        std::vector<glm::vec4> colors;
        std::vector<glm::vec4> joints;
        std::vector<glm::vec4> weights;
        std::vector<Morph> morphs;
        std::vector<std::uint32_t> triangles;  ///< Three vertices each.
        std::size_t material = 0;
    };
    struct Skin {
        std::vector<std::size_t> joints;
        std::vector<AffineTransform> inverseBinds;
    };
    struct Lens {
        bool isOrthographic = false;
        float height = 0;  ///< Degrees or meters, from the bottom of the picture to its top.
    };
    /// What a clip can change. A rotation is a quaternion, with w last.
    enum Property : std::uint8_t { Translation, Rotation, Scale, Weights };
    using Properties = std::array<std::vector<float>, 4>;

    struct Node {
        std::string name;  ///< Not empty, and no other's.
        std::optional<std::size_t> parent;
        Properties rest;
        std::optional<AffineTransform> matrix;
        std::optional<std::size_t> mesh;
        std::optional<std::size_t> skin;
        std::optional<Lens> lens;
        bool isInScene = false;
        bool isJoint = false;
        bool isMoved = false;  ///< Whether a clip changes its own placement, and it is no joint.
        bool isLeaf = true;
    };
    struct Channel {
        enum class Curve : std::uint8_t { Linear, Step, Cubic };
        std::size_t node = 0;
        Property property = Translation;
        Curve curve = Curve::Linear;
        std::vector<float> times;
        std::vector<float> values;

        std::vector<float> at(float time) const;
    };
    struct Clip {
        std::string name;
        float seconds = 0;
        std::vector<std::shared_ptr<const Channel>> channels;
    };
    /// By node.
    struct Pose {
        std::vector<AffineTransform> placements;  ///< In the model's space.
        std::vector<std::vector<float>> weights;
    };

    /// With no clip it is at rest.
    Pose pose(const Clip* clip, float time) const;

    std::vector<Material> materials;  ///< The last is for primitives that name none.
    std::vector<std::vector<Primitive>> meshes;
    std::vector<Skin> skins;
    std::vector<Node> nodes;
    std::vector<std::size_t> parentsFirst;
    /// If there are any, the first has no name and plays all the others at once; where they clash, the earliest.
    std::vector<Clip> clips;
};

/// Reads a .glb or .gltf. Its warnings say what is left out.
Loaded<Model> modelFile(AssetStore& assets, const std::string& path);
/// The other files that a model needs. Even one that cannot be used has them, if its JSON can be read.
std::vector<std::string> sidecarsOf(AssetStore& assets, const std::string& path);

}  // namespace covey
