#pragma once

#include <QByteArray>
#include <array>
#include <memory>

#include "app/stage/shapes.h"
#include "core/playback/frame.h"

namespace covey {

/// One moment of a run, ready to draw. It never changes, so threads share it.
struct Picture {
    /// Packs the instances. `towardEye` is a unit vector, by which particles that cover others are put back to front.
    Picture(std::shared_ptr<const World> snapshot, float tickBlend, Vec3 towardEye);

    Frame frame() const { return Frame(*world, blend); }

    std::shared_ptr<const World> world;
    float blend = 1;
    std::array<QByteArray, shapeCount> shapes;
    QByteArray particles;
    bool dependsOnEye = false;
};

}  // namespace covey
