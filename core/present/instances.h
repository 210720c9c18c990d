// `model` is the one that the component names, or null if it names none or that cannot be read.

#pragma once

#include "core/assets/posed_mesh.h"
#include "core/base/workers.h"
#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

/// Nothing if the entity has neither a mesh nor members. The instances are by slot, in the memory of `storage`.
std::optional<InstanceSet> appearanceSet(const Frame& frame, EntityIndex entity,
                                         const std::shared_ptr<const PosedMesh>& model,
                                         Workers& workers = Workers::none(), std::vector<Instance> storage = {});

/// Nothing if the entity has no obstacle with a mesh. It has one instance or, if it rides on many members, one on
/// each. An instance is not visible while its obstacle is off or invisible.
std::optional<InstanceSet> obstacleSet(const Frame& frame, EntityIndex entity,
                                       const std::shared_ptr<const PosedMesh>& model);

/// A slingshot's two bands, from either side of its start to the member or, once that has flown, to each other.
std::optional<InstanceSet> slingBandSet(const Frame& frame, EntityIndex entity);

/// Gives each instance of an appearance's set the scale that its layers, and a counter or a fact, say. This shifts
/// their poses.
void applyOwnScales(const Frame& frame, InstanceSet& set);

}  // namespace covey
