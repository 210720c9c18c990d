#pragma once

#include "core/assets/posed_mesh.h"
#include "core/base/math/affine_transform.h"

namespace covey {

/// The model with a clip that bends its rest pose into turns, as `SwimmerClip::Bend` does a fish. If it has no clip to
/// get about with, it gains a beat of the tail too. `turn` is the rotation that takes its nose to +Z and its back to
/// +Y.
std::shared_ptr<const PosedMesh> swimmingModelOf(AssetStore& assets, const std::shared_ptr<const PosedMesh>& model,
                                                 const AffineTransform& turn);

}  // namespace covey
