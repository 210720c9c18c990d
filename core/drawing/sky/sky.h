#pragma once

#include <memory>
#include <optional>

#include "core/drawing/sky/image_light.h"

namespace covey {

struct DrawList;

/// What surrounds a scene, ready for the shaders: the procedural sky, the user's environment, or water. It is at
/// strength 1, and before the environment's rotation, so keys on those cost nothing.
struct Sky {
    /// The bright spot of an environment. It is taken out of the image's light, so that it can cast shadows.
    struct Sun {
        Vec3 toward{0};
        Vec3 color{0};      ///< What a white surface that faces it shows.
        float degrees = 0;  ///< How wide it looks.
    };

    /// It is made again only when something that it depends on has changed. `isUnderWater` is of the eye.
    static std::shared_ptr<const Sky> of(const DrawList& list, const ImageDecoder& images, bool isUnderWater);

    ImageLight light;
    /// What is seen in each direction, without clouds or the sun's disc; air fades things into it. `skyTableAlong` in
    /// sky.glsl has the layout.
    Image table;
    Image panorama;  ///< Null unless there is an environment.
    std::optional<Sun> sun;
    float brightest = 1;  ///< Of a gradient, which must not bloom; otherwise 1.
};

}  // namespace covey
