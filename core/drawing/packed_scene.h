#pragma once

#include "core/drawing/mesh_batches.h"
#include "core/drawing/particle_rows.h"
#include "core/drawing/sky/sky.h"
#include "core/drawing/sprite_atlas.h"
#include "core/present/draw_list.h"

namespace covey {

/// A DrawList packed into the buffers that the GPU takes, for one view. It never changes, so threads share it.
struct PackedScene {
    /// `earlier` may be null; it only saves time.
    PackedScene(std::shared_ptr<const DrawList> drawList, View seenIn, const PackingOptions& options,
                const std::vector<std::string>& hiddenIds, const ImageDecoder& images, const PackedScene* earlier);

    /// Whether it would be packed otherwise for this view.
    bool isOutdatedFor(const View& other) const;

    std::shared_ptr<const DrawList> list;
    View view;
    std::vector<bool> hidden;        ///< By entity.
    std::shared_ptr<const Sky> sky;  ///< As it is seen from the air.
    std::vector<ShownLight> lights;
    MeshBatches meshes;
    std::shared_ptr<const SpriteAtlas> atlas;
    ParticleRows particles;

    std::shared_ptr<const Sky> underWater;  ///< What lights the scene instead, if its fog is water; otherwise null.
};

}  // namespace covey
