#pragma once

#include <optional>
#include <vector>

#include "core/geometry/solid.h"

namespace covey {

struct WorldState;

/// All the winds, during one tick.
class WindField {
public:
    /// As the tick begins.
    void survey(const WorldState& world);

    bool isStill() const { return winds_.empty(); }
    /// In m/s.
    Vec3 velocityAt(Vec3 point) const;

private:
    struct Blowing {
        AffineTransform axes;  ///< It blows along Z.
        float speed = 0;
        float gusts = 0;
        float gustsPerMeter = 0;
        Vec3 turns{0};  ///< Where its three waves are in time, from 0 to 1.
        std::optional<Solid> within;
    };

    std::vector<Blowing> winds_;
};

/// Much like a sine with a period of 1, and the same on every platform.
inline Vec3 waves(Vec3 at) {
    const Vec3 phase = at - glm::floor(at) - 0.5F;
    return 8.F * phase * (1.F - 2.F * glm::abs(phase));
}

}  // namespace covey
