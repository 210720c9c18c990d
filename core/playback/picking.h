#pragma once

#include <cstdint>
#include <optional>

#include "core/playback/frame.h"
#include "core/playback/view.h"

namespace covey {

/// A click counts this far from what it is meant for.
inline constexpr float pickPixels = 10;

struct Pick {
    EntityIndex entity = 0;
    std::optional<std::uint32_t> member;  ///< Its index, if an agent was hit.
    Vec3 point{0};
};

/// The frontmost agent, shape, obstacle, path or marker under the pixel or, if there is none, the closest one beside
/// it.
std::optional<Pick> pick(const Frame& frame, const View& view, Vec2 pixel);
/// The same, as if this entity were alone in the scene.
std::optional<Pick> pickOnly(const Frame& frame, const View& view, Vec2 pixel, EntityIndex entity);

/// The point of the frontmost obstacle or scenery under the pixel.
std::optional<Vec3> surfaceUnder(const Frame& frame, const View& view, Vec2 pixel);

/// Those with a member, a part of their path, or their place in the rectangle between two pixels.
std::vector<EntityIndex> entitiesIn(const Frame& frame, const View& view, Vec2 corner, Vec2 opposite);

/// Whether the editor marks the entity's place, because nothing else shows it.
bool needsMarker(const ResolvedEntity& entity);

}  // namespace covey
