#pragma once

#include <functional>
#include <string_view>

#include "core/assets/clip_roles.h"
#include "core/assets/model.h"
#include "core/base/math/aabb.h"

namespace covey {

/// As a node's name, all of a model that no clip carries about.
inline constexpr std::string_view stillNodes = "*";

/// As a clip's name, all of a model's clips at once.
inline constexpr std::string_view allClips = "*";

/// A model, or a part of one, as one list of vertices.
struct PosedMesh {
    /// The vertices of one material lie together.
    struct Section {
        Material material;
        std::size_t firstVertex = 0;
        std::size_t vertices = 0;
        std::vector<std::uint32_t> triangles;  ///< Counted from `firstVertex`, and anticlockwise from outside.
    };
    struct Shape {
        std::vector<Vec3> positions;
        std::vector<Vec3> normals;  ///< Zero where the model has none.
    };
    struct Clip {
        std::string name;
        float seconds = 0;
        std::vector<float> steps;  ///< The times, in order, at which its pose jumps. At each it has the new pose.
    };

    /// The first, if it has none of this name.
    std::size_t clipNamed(std::string_view name) const;

    Shape rest;
    std::vector<Vec2> uvs;
    std::vector<Vec2> secondUvs;  ///< Empty unless a texture uses them.
    std::vector<glm::vec4> colors;
    std::vector<Section> sections;
    Aabb bounds;              ///< At rest or, if it has no size then, over its first clip.
    std::vector<Clip> clips;  ///< Those of the model; none if it has nothing that they move.
    std::function<Shape(std::size_t clip, float time)> shapeAt;
    /// Of all the skinned and morphed vertices of its model, so that the parts of one share a budget for their poses.
    double shareOfModel = 1;
    ClipRoles roles;  ///< Of a model's clips.
    /// If it is in a model's own space: the model, whose clips its own begin with, and the node of each primitive that
    /// it has.
    std::shared_ptr<const Model> model;
    std::vector<std::size_t> meshNodes;
    std::vector<std::size_t> posedNodes;  ///< Those, their joints and the ancestors of both, parents first.
};

/// With no `node`, the whole model. Otherwise that node in its own space, with the descendants that move only as it
/// does. The `hidden` nodes are left out, with their descendants.
Loaded<PosedMesh> posedMeshOf(AssetStore& assets, const std::string& path, const std::string& node,
                              const std::vector<std::string>& hidden = {});

}  // namespace covey
