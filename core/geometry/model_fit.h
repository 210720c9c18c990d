#pragma once

#include "core/scene/resolve/resolved_scene.h"

namespace covey {

struct PosedMesh;

/// Turns a model's nose to +Z.
AffineTransform turnOfModel(Forward forward);
/// From the space of its appearance's model to its own.
AffineTransform fitOfModel(const ResolvedEntity& entity, const PosedMesh& model);
/// In meters, as it is fitted.
float heightOfModel(const ResolvedEntity& entity, const PosedMesh& model);

}  // namespace covey
