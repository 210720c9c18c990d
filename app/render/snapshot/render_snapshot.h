#pragma once

#include <QByteArray>

#include "app/render/cloth_meshes.h"
#include "app/render/model_meshes.h"
#include "app/render/snapshot/far_lod.h"
#include "app/render/snapshot/particle_rows.h"
#include "app/render/snapshot/sprite_atlas.h"
#include "core/present/appearance.h"
#include "core/present/draw_list.h"

namespace covey {

/// A DrawList packed into the buffers that the GPU takes, for one view. It never changes, so threads share it.
struct RenderSnapshot {
    /// `earlier` may be null. It only saves time.
    RenderSnapshot(std::shared_ptr<const DrawList> drawList, View seenIn, const std::vector<std::string>& hiddenIds,
                   const RenderSnapshot* earlier);

    /// Whether it would be packed otherwise for this view.
    bool isOutdatedFor(const View& other) const;

    std::shared_ptr<const DrawList> list;
    View view;
    std::vector<bool> hidden;  ///< By entity.
    std::array<QByteArray, shapeCount> shapes;
    FarLod farLod;
    std::shared_ptr<const SpriteAtlas> atlas;
    ParticleRows particles;
    std::vector<ClothSnapshot> cloths;
    std::vector<ModelSnapshot> models;
};

}  // namespace covey
