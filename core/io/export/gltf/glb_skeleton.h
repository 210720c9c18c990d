#pragma once

#include "core/io/export/gltf/glb_clip.h"
#include "core/io/export/gltf/glb_meshes.h"

namespace covey {

/// An instance sample, and its moment.
using TimedSample = std::pair<std::size_t, InstanceSample>;

/// A skinned model as its file has it. Each member gets its own copy of the nodes, with keys for its joints at every
/// moment, and all share the vertices.
class GlbSkeleton {
public:
    /// How many members of one model, in all, may have skeletons. Each costs another program an armature.
    static constexpr std::size_t mostMembers = 50;

    /// Whether the prototype is skinned, and these clips are its model's own.
    static bool canPlay(const MeshPrototype& prototype, const std::set<std::uint32_t>& clips);

    /// The prototype must outlive it.
    GlbSkeleton(const MeshPrototype& prototype, GlbFile& file);

    /// Adds one member's nodes, and returns their root, which belongs under the member's own node.
    std::size_t addCopy(const std::string& name, std::span<const TimedSample> samples, const SampleTimes& sampleTimes,
                        const std::function<std::size_t(const Material& own)>& materialOf, GlbClip& clip);

private:
    void addGeometry(std::size_t mesh, const std::string& name);
    /// By node of the model: its own placement and weights, with the sample's clips blended.
    std::vector<Model::Properties> poseOf(const InstanceSample& sample) const;

    const MeshPrototype* prototype_;
    const Model* model_;
    GlbFile* file_;
    std::span<const std::size_t> nodes_;               ///< Those of the model that each member gets.
    std::map<std::size_t, GlbGeometry> geometries_;    ///< By mesh of the model.
    std::map<std::size_t, std::size_t> inverseBinds_;  ///< Their accessor, by skin.
};

}  // namespace covey
