#pragma once

#include <algorithm>
#include <optional>

#include "core/base/math/vec.h"

namespace covey {

struct TypeDescriptor;

/// What flight and swimming share.
struct AnimalLocomotion {
    std::optional<float> cruiseSpeed;
    float agility = 0.5F;
    float reactionTime = 0.08F;
    float catching = 0.8F;

    /// Its cruising speed, for these limits.
    float cruiseWithin(float minSpeed, float maxSpeed) const {
        return std::max(cruiseSpeed ? std::min(*cruiseSpeed, maxSpeed) : 0.7F * maxSpeed, minSpeed);
    }
};

struct Flight : AnimalLocomotion {
    float wheeling = 0;
    float climbRate = 4;
    float gliding = 0.5F;
    std::optional<float> wingbeats;

    /// The time constant, in seconds, of a roll into a bank.
    float rollSeconds() const { return 0.04F + 0.3F * (1 - agility) * (1 - agility); }
    /// In m/s², in its steepest bank: 27° with no agility, 54° with half, and 76° with all.
    float sharpestTurn() const { return earthGravity * (0.5F + 3.5F * agility * agility); }

    static const TypeDescriptor& descriptor();
};

struct Swimming : AnimalLocomotion {
    float kickRate = 2;
    float coasting = 0.5F;
    float maxPitch = 20;
    float bending = 1;

    /// In degrees a second.
    float fastestTurn() const { return 30 + 840 * agility * agility; }

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
