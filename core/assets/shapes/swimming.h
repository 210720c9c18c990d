#pragma once

#include <optional>

#include "core/assets/shapes/shapes.h"
#include "core/assets/shapes/surfaces.h"

namespace covey {

/// Bends a body by a wave that runs from its nose to its tail, and grows on the way, or into the curve of a turn.
struct SwimmingWave {
    float nose = 1;  ///< The Z of each end.
    float tail = -1;
    float sweep = 0;  ///< How far the tail goes to each side.
    float waves = 1;  ///< How many fit in its length.
    std::optional<ClipPhase> at;

    Vec3 operator()(Vec3 point) const {
        if (!at) return point;
        const auto swayAt = [&](float z) {
            const float back = (nose - z) / (nose - tail);
            if (at->clip == SwimmerClip::Bend)
                return SwimmerClip::bendAt(at->phase) * (nose - tail) * 0.75F * (back - 0.35F) * (back - 0.35F);
            // It is stillest just behind the head.
            return sweep * (0.2F - 0.8F * back + 1.6F * back * back) * sinTurns(at->phase - waves * back);
        };
        // Each cross section turns to stay square to the spine.
        constexpr float step = 0.05F;
        const Vec2 along = glm::normalize(Vec2(swayAt(point.z + step) - swayAt(point.z - step), 2 * step));
        return {swayAt(point.z) + point.x * along.y, point.y, point.z - point.x * along.x};
    }
};

}  // namespace covey
