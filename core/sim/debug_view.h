#pragma once

#include <span>

#include "core/sim/frame.h"
#include "core/sim/world.h"

namespace covey {

class DebugLines;
struct View;

/// Draws what only the simulation knows of an entity: a camera's targets, the air round a wind, and what the member in
/// `slot` perceives and wants. That is its neighborhoods, targets and paths, and the distances, views and volumes that
/// would take it out of its state.
void drawInternals(const Frame& frame, const View& view, EntityIndex entity, std::optional<std::size_t> slot,
                   DebugLines& debugLines);

/// Draws only the view cones of some members, each of which is an entity and a slot in its `Frame::mindOf`.
void drawSights(const Frame& frame, const View& view, std::span<const std::pair<EntityIndex, std::size_t>> members,
                DebugLines& debugLines);

/// Where the agents are that any of a member's goals count as its neighbors, as the next tick will see them. Nothing if
/// no goal of its flock looks for any.
std::optional<std::vector<Vec3>> neighborsOf(const World& world, EntityIndex entity, std::size_t slot);

}  // namespace covey
