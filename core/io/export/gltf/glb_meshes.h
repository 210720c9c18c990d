#pragma once

#include <map>

#include "core/io/export/bake/bake.h"
#include "core/io/export/gltf/glb_file.h"

namespace covey {

/// An instance set's geometry, with a morph target for each pose of the clips that it plays.
class GlbMesh {
public:
    GlbMesh(const Bake::BakedInstanceSet& instanceSet, std::string name, GlbFile& file);

    static std::size_t targetsIn(const MeshPrototype& prototype, std::size_t clip) {
        return prototype.blendedPosesIn(clip);
    }

    /// Meshes of different colors share their vertices.
    std::size_t meshIn(std::uint32_t color);
    std::vector<float> weightsOf(const InstanceSample& instanceSample) const;

private:
    void addTarget(const PosedMesh::Shape& rest, const PosedMesh::Shape& posed);

    const MeshPrototype* prototype_;
    const BakedLook* look_;
    GlbFile* file_;
    std::string name_;
    std::vector<std::pair<const PosedMesh::Section*, Value>> primitives_;  ///< Without their materials.
    std::map<std::size_t, std::size_t> firstTargets_;                      ///< By clip.
    Value::Array targetNames_;
    std::map<std::uint32_t, std::size_t> meshes_;
};

/// The cloth as it is first seen, and a morph target for each later shape.
struct GlbCloth {
    GlbCloth(const Bake::ClothTrack& clothTrack, const std::string& name, GlbFile& file);

    std::size_t mesh = 0;
    std::size_t targets = 0;
    /// For each moment at which it is seen, its shape: 0 is the mesh's own, and the targets follow.
    std::map<std::size_t, std::size_t> shapes;
};

}  // namespace covey
