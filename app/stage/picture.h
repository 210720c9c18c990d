#pragma once

#include <QByteArray>

#include "app/stage/cloth_meshes.h"
#include "app/stage/model_meshes.h"
#include "app/stage/particle_rows.h"
#include "app/stage/specks.h"
#include "app/stage/sprite_atlas.h"
#include "core/present/draw_list.h"
#include "core/present/looks.h"

namespace covey {

/// A DrawList packed into the buffers that the GPU takes, for one view. It never changes, so threads share it.
struct Picture {
    /// `earlier` may be null. It only saves time.
    Picture(std::shared_ptr<const DrawList> drawList, const View& seenIn, const std::vector<std::string>& hiddenIds,
            const Picture* earlier);

    /// Whether it would be packed otherwise for this view.
    bool isOutdatedFor(const View& other) const;

    std::shared_ptr<const DrawList> list;
    View view;
    std::vector<bool> hidden;  ///< By entity.
    std::array<QByteArray, shapeCount> shapes;
    Specks specks;
    std::shared_ptr<const SpriteAtlas> atlas;
    ParticleRows particles;
    std::vector<ClothPicture> cloths;
    std::vector<ModelPicture> models;
};

}  // namespace covey
