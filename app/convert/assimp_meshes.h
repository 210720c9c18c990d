#pragma once

#include <assimp/scene.h>

#include "app/convert/source_files.h"
#include "core/assets/material.h"
#include "core/io/export/gltf/glb_file.h"

namespace covey {

/// The joints that the meshes of one node follow.
class AssimpSkin {
public:
    /// `nodes` has the position of each by its name. What no bone moves follows `ownNode`.
    AssimpSkin(const std::map<std::string, std::size_t>& nodes, std::size_t ownNode)
        : nodes_(&nodes), ownNode_(ownNode) {}

    /// Adds its JOINTS and WEIGHTS.
    void addInfluences(const aiMesh& mesh, Value& attributes, GlbFile& file);
    /// Returns its index.
    std::size_t addTo(GlbFile& file) const;

private:
    /// Its position in the skin.
    float jointOf(std::size_t node, const aiMatrix4x4& inverseBind);

    const std::map<std::string, std::size_t>* nodes_;
    std::size_t ownNode_;
    std::vector<std::size_t> joints_;
    std::vector<float> inverseBinds_;
};

/// With no material or skin yet. Null if it has no triangles. It throws a ConversionFault.
Value primitiveOfMesh(const aiMesh& mesh, const Material& material, GlbFile& file, ConversionNotes& notes);

}  // namespace covey
