#pragma once

#include <cstdint>
#include <optional>

#include "core/present/draw_list.h"

namespace covey {

/// A click counts this far from what it is meant for.
inline constexpr float pickPixels = 10;

struct Pick {
    EntityIndex entity = 0;
    std::optional<std::uint32_t> member;  ///< Its index, if an agent was hit.
    Vec3 point{0};
};

// `ignored` says for each entity whether to look through it. It may be empty.

/// The frontmost agent, shape, obstacle, path or marker under the pixel or, if there is none, the closest one beside
/// it.
std::optional<Pick> pick(const DrawList& list, const std::vector<bool>& ignored, const View& view, Vec2 pixel);
/// The same, as if this entity were alone in the scene.
std::optional<Pick> pickOnly(const DrawList& list, const std::vector<bool>& ignored, const View& view, Vec2 pixel,
                             EntityIndex entity);

/// The point of the frontmost obstacle or scenery under the pixel.
std::optional<Vec3> surfaceUnder(const DrawList& list, const std::vector<bool>& ignored, const View& view, Vec2 pixel);

/// Those with a member, a part of their path, or their place in the rectangle between two pixels.
std::vector<EntityIndex> entitiesIn(const DrawList& list, const std::vector<bool>& ignored, const View& view,
                                    Vec2 corner, Vec2 opposite);

/// The rising indexes of the set's members that are seen within a polygon of pixels.
std::vector<std::uint32_t> membersIn(const InstanceSet& set, const View& view, std::span<const Vec2> polygon);

/// Whether the editor marks the entity's place, because nothing else shows it.
bool needsMarker(const ResolvedEntity& entity);

}  // namespace covey
