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
    /// Four joints for each vertex.
    struct Influences {
        std::vector<glm::vec4> joints;
        std::vector<glm::vec4> weights;
    };
    /// Each list of a vertex's data is empty, or as long as `positions`.
    struct Primitive {
        std::vector<Vec3> positions;
        std::vector<Vec3> normals;
        std::array<std::vector<Vec2>, 2> uvs;  ///< By `Texture::uvSet`.
        std::vector<glm::vec4> colors;
        std::vector<Influences> influences;  ///< Empty unless it is skinned. A vertex's weights sum to 1 over all.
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
        // What Covey's Blender add-on adds, since glTF has no place for it:
        std::vector<Vec2> heights;  ///< Pairs of a time in seconds and a height. The times rise.
        std::vector<Vec2> focuses;  ///< Likewise, in meters. This and the f-numbers are empty if all is sharp.
        std::vector<Vec2> apertures;
        glm::vec4 shot{0};  ///< The frame rate, the duration in seconds, and the width and height in pixels; or 0.
    };
    /// It shines along its node's -Z.
    struct Lamp {
        enum class Type : std::uint8_t { Directional, Point, Spot };
        /// What Blender converts by. Its sun of strength pi, which shows a surface in its full color, has 2,146 lux.
        static constexpr float lumensPerWatt = 683;

        Type type = Type::Directional;
        Vec3 color{1};        ///< Linear.
        float intensity = 1;  ///< Lux from a directional one, and candelas from the others.
        float cone = 90;      ///< A spot's whole cone, in degrees.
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
        std::optional<Lamp> lamp;
        std::vector<AffineTransform> instances;  ///< If there are any, its mesh is drawn at each, within the node.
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

        /// A straight line that takes less than this many seconds stands for a step, as in Covey's own bakes.
        static constexpr float briefestRamp = 1e-3F;

        std::vector<float> at(float time) const;
    };
    struct Clip {
        std::string name;
        float seconds = 0;
        std::vector<std::shared_ptr<const Channel>> channels;

        /// The times, in order, at which a channel jumps to a new value.
        std::vector<float> steps() const;
    };
    /// By node.
    struct Pose {
        std::vector<AffineTransform> placements;  ///< In the model's space.
        std::vector<std::vector<float>> weights;
    };

    /// With no clip it is at rest.
    Pose pose(const Clip* clip, float time) const { return pose(clip, time, parentsFirst); }
    /// Of these nodes only, of which parents come first. One whose parent is not among them is placed as if that stood
    /// at the origin.
    Pose pose(const Clip* clip, float time, std::span<const std::size_t> some) const;

    std::string generator;            ///< The program that wrote it, as that names itself.
    std::vector<Material> materials;  ///< The last is for primitives that name none.
    std::vector<std::vector<Primitive>> meshes;
    std::vector<Skin> skins;
    std::vector<Node> nodes;
    std::vector<std::size_t> parentsFirst;
    /// If there are any, the first has no name and plays the others at once, as scenery does. Of those that move
    /// the same joints it takes one, the calmest; where others clash, the earliest.
    std::vector<Clip> clips;
};

/// Reads a .glb or .gltf. Its warnings say what is left out.
Loaded<Model> modelFile(AssetStore& assets, const std::string& path);
/// If Draco has compressed it, a .glb without that, which needs no other file and gives the same Model. Otherwise
/// empty.
Result<std::string> withoutDraco(const std::string& path, AssetReader& reader);
/// The other files that a model needs. Even one that cannot be used has them, if its JSON can be read.
std::vector<std::string> sidecarsOf(AssetStore& assets, const std::string& path);

}  // namespace covey
