#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/assets/posed_mesh.h"

namespace covey {

/// How the ground moves under a model in one of its clips, as measured from the planted foot. A stride is two steps.
struct GaitCycle {
    /// Whether the clip walks or runs on the spot.
    bool coversGround() const { return stride != 0; }
    /// The place in the clip, from 0 to 1, after this many strides. The planted foot moves evenly with them, even if it
    /// does not with the clip's time. At each whole number the same foot is under the body, in any clip of the model.
    float phaseAt(double strides) const;

    float stride = 0;  ///< In the model's units. It is negative if the clip goes backward, and 0 if it is no gait.
    float speed = 0;   ///< In those units a second, as the clip was made.
    int stridesInClip = 1;
    float start = 0;            ///< The share of the clip's ground at which strides count from.
    std::vector<float> phases;  ///< At even shares of that ground, from 0 to 1.
};

/// `front` and `up` are unit axes of the model. Each clip is measured once.
std::shared_ptr<const GaitCycle> gaitCycleOf(AssetStore& assets, const std::shared_ptr<const PosedMesh>& mesh,
                                             std::size_t clip, Vec3 front, Vec3 up);

}  // namespace covey
