#pragma once

#include "core/base/workers.h"
#include "core/drawing/gpu_mesh.h"
#include "core/drawing/instance_row.h"
#include "core/drawing/shown_lights.h"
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

/// How much work a picture may take.
struct PackingOptions {
    float detail = 1;  ///< Multiplies the sizes on the screen by which levels of detail are chosen.
    /// Whether a vast flock, where its members are specks, may be drawn as fewer and larger ones. It is for a live
    /// view.
    bool thins = false;
    Workers* workers = &Workers::none();
};

/// The meshes of a DrawList, for one view. Each instance has a level of detail that suits its size on the screen, and a
/// heavy scene leaves out those that cannot show.
struct MeshBatches {
    /// `hidden` goes by entity.
    MeshBatches(const DrawList& list, const std::vector<bool>& hidden, const View& view,
                std::span<const ShownLight> lights, const PackingOptions& options, const ImageDecoder& images);

    /// A batch may be empty, so that moving the view does not change which there are.
    std::vector<MeshBatch> batches;
    std::optional<Aabb> bounds;  ///< Of all the instances, with those that are left out.
    /// How far ahead of the eye the middle one of the members in view is or, with none, of the other meshes.
    std::optional<float> subjectDepth;
    /// By light: the distance within which nothing blocks it. A lamp shines out of a shape that it is in.
    std::vector<float> clearances;
    bool dependsOnView = false;
    /// Holding these keeps the store from dropping them.
    std::vector<std::shared_ptr<const void>> simplifications;
};

}  // namespace covey
