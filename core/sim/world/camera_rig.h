#pragma once

#include "core/base/math/vec.h"

namespace covey {

struct CameraPlan;
struct WorldState;

/// The points that a camera trails, which lag behind its targets.
struct CameraRig {
    struct Focus {
        Vec3 followed{0};
        Vec3 watched{0};

        void listParts(auto& part) {
            part("followed", followed);
            part("watched", watched);
        }
    };

    /// On its targets, as they are now.
    CameraRig(const WorldState& world, const CameraPlan& plan);
    void trail(const WorldState& world, const CameraPlan& plan);

    Focus now;
    Focus before;
};

}  // namespace covey
