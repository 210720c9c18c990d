#include "core/edit/walkers/floors.h"

#include <algorithm>

#include "core/edit/walkers/upright_box.h"
#include "core/edit/walkers/walker_scale.h"
#include "core/geometry/solid.h"
#include "core/present/appearance.h"
#include "core/present/view/picking.h"
#include "core/scene/resolve/resolve.h"

namespace covey {
namespace {

std::vector<bool> withWallsIgnored(const DrawList& list, std::vector<bool> ignored) {
    const WalkerScale scale = WalkerScale::of(list).value_or(WalkerScale{});
    ignored.resize(list.poses.size());
    for (EntityIndex index = 0; index < list.poses.size(); ++index)
        if (const auto box = UprightBox::of(list.entity(index), list.poses[index].place); box && box->isWall(scale))
            ignored[index] = true;
    return ignored;
}

float surfaceHeightBelow(const DrawList& list, const std::vector<bool>& ignored, Vec3 point) {
    const View downward{AffineTransform::facing(point, worldUp, modelFront)};
    return surfaceUnder(list, ignored, downward, downward.size / 2.F).value_or(Vec3(0)).y;
}

}  // namespace

std::optional<Vec3> floorUnder(const DrawList& list, const std::vector<bool>& ignored, const View& view, Vec2 pixel) {
    const std::vector<bool> seenThrough = withWallsIgnored(list, ignored);
    const std::optional<Vec3> surface = surfaceUnder(list, seenThrough, view, pixel);
    if (!surface) return std::nullopt;
    // Two centimeters back along the ray is above a top, and beside a side.
    const Vec3 clear = *surface - view.rayAt(pixel).direction * 0.02F;
    const float height = surfaceHeightBelow(list, seenThrough, clear);
    return height > surface->y - 0.02F ? *surface : Vec3(clear.x, height, clear.z);
}

float floorHeightBelow(const DrawList& list, const std::vector<bool>& ignored, Vec3 point) {
    return surfaceHeightBelow(list, withWallsIgnored(list, ignored), point);
}

std::optional<float> baseHeightOf(const Scene& clipboard) {
    const auto resolved = resolve(clipboard);
    if (!resolved) return std::nullopt;
    std::optional<float> lowest;
    for (const ResolvedEntity& entity : (*resolved)->entities) {
        // A creature that carries an obstacle is placed as a creature.
        if (entity->hasMembers() && isDrawn(entity) && (entity.isMany() || isOnFoot(*entity.components)))
            return std::nullopt;
        const std::optional<Obstacle>& obstacle = entity->obstacle;
        if (const std::optional<Solid> solid = obstacle ? Solid::placed(*obstacle, entity.start) : std::nullopt)
            lowest = std::min(lowest.value_or(everywhere), solid->bounds().low.y);
    }
    return lowest;
}

}  // namespace covey
