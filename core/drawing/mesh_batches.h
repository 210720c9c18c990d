#pragma once

#include "core/drawing/gpu_mesh.h"
#include "core/drawing/instance_row.h"
#include "core/present/draw_list.h"

namespace covey {

/// All the instances of one mesh that have the same materials. Each of its sections is one draw.
struct MeshBatch {
    std::shared_ptr<const GpuMesh> mesh;
    std::vector<Material> materials;  ///< By section, as the instances' finish leaves them.
    std::vector<bool> isTinted;       ///< By section: whether it takes the instances' colors.
    bool isMirrored = false;          ///< Whether their transforms turn the triangles inside out.
    std::vector<InstanceRow> rows;    ///< If a material blends, the farthest is first.
    float depth = 0;                  ///< If a material blends, of the farthest instance.

    bool blends() const;
};

/// The meshes of a DrawList, for one view. Each instance has a level of detail that suits its size on the screen.
struct MeshBatches {
    /// `hidden` goes by entity. `detail` multiplies the sizes by which the levels are chosen.
    MeshBatches(const DrawList& list, const std::vector<bool>& hidden, const View& view, float detail,
                const ImageDecoder& images);

    /// A batch may be empty, so that moving the view does not change which there are.
    std::vector<MeshBatch> batches;
    std::optional<Aabb> bounds;  ///< Of all of them.
    /// How far ahead of the eye the middle one of the members in view is or, with none, of the other meshes.
    std::optional<float> subjectDepth;
    /// By light: the distance within which nothing blocks it. A lamp shines out of a shape that it is in.
    std::vector<float> clearances;
    bool dependsOnView = false;
};

}  // namespace covey
