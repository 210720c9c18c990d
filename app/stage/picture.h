#pragma once

#include <QByteArray>
#include <array>
#include <memory>

#include "app/stage/cloth_meshes.h"
#include "app/stage/model_meshes.h"
#include "app/stage/particle_rows.h"
#include "app/stage/specks.h"
#include "core/playback/shape_look.h"

namespace covey {

/// One moment of a run, ready to draw. It never changes, so threads share it.
struct Picture {
    /// Packs the instances.
    Picture(std::shared_ptr<const World> snapshot, float tickBlend, std::shared_ptr<const SpriteAtlas> sprites,
            const View& view, const std::vector<std::string>& hiddenIds);

    Frame frame() const { return Frame(*world, blend, &hidden); }

    std::shared_ptr<const World> world;
    float blend = 1;
    std::vector<bool> hidden;  ///< By entity.
    std::array<QByteArray, shapeCount> shapes;
    Specks specks;
    std::shared_ptr<const SpriteAtlas> atlas;
    ParticleRows particles;
    std::vector<ClothPicture> cloths;
    std::vector<ModelPicture> models;
};

}  // namespace covey
