#pragma once

#include "core/sim/context/batch.h"

namespace covey {

/// The goals' pushes so far: an acceleration or, under Blend::Direction, a sum of directions.
struct Steering {
    BatchVectors sum;
    alignas(64) BatchColumn<float> spent{};  ///< Under Blend::Priority, of `maxAcceleration`.
    /// The hardest that an evasive goal pushes, as a share of `maxAcceleration`. Under Blend::Direction, its weight.
    alignas(64) BatchColumn<float> evasion{};

    void clear(const Batch& batch);
};

/// Adds the push of the goal in hand, as the flock's blend says.
void blendIn(const Batch& batch, const BatchVectors& push, Steering& steering);
/// Lets `push` take this share of a member's steering, however hard the other goals pull.
void overrule(const Batch& batch, std::size_t member, Vec3 push, float share, Steering& steering);
/// For the push of an evasive goal.
void noteEvasion(const Batch& batch, const BatchVectors& push, Steering& steering);

}  // namespace covey
