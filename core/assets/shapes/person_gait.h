#pragma once

#include <array>
#include <optional>

#include "core/assets/shapes/mesh_builder.h"

namespace covey {

/// The joints of a person who stands straight, on the +X side. In meters, from the ground between the feet.
struct PersonJoints {
    static constexpr Vec3 hip{0.088F, 0.92F, 0};
    static constexpr Vec3 knee{0.088F, 0.5F, 0};
    static constexpr Vec3 ankle{0.088F, 0.08F, 0};
    static constexpr Vec3 shoulder{0.185F, 1.405F, -0.005F};
    static constexpr Vec3 elbow{0.2F, 1.12F, -0.015F};
    static constexpr Vec3 neck{0, 1.52F, 0};
    /// The Z of the two ends of a sole, about which a foot rolls.
    static constexpr float heel = -0.06F;
    static constexpr float toe = 0.17F;
};

/// Where each bone takes what is drawn on a person who stands straight.
struct PersonPose {
    struct Side {
        AffineTransform thigh;
        AffineTransform shin;
        AffineTransform foot;
        AffineTransform upperArm;
        AffineTransform forearm;
    };

    AffineTransform pelvis;
    AffineTransform chest;
    AffineTransform head;
    std::array<Side, 2> sides;  ///< That of +X first.
};

/// While a foot is on the ground, it moves back evenly by the clip's stride, so it does not slide.
PersonPose personPoseAt(std::optional<ClipPhase> at);

}  // namespace covey
