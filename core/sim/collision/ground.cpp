#include "core/sim/collision/ground.h"

#include <algorithm>

#include "core/sim/world/flock_parameters.h"

namespace covey {

std::optional<Ground> Ground::surfaceBelow(std::span<const PlacedObstacle* const> obstacles, Vec3 point) {
    // A short ray first: the ground is nearly always just below, and a long one would lose digits.
    for (const float depth : {4.F, deepestDrop})
        if (const std::optional<Solid::Hit> hit = sweepAll(obstacles, point, worldUp * -depth))
            return Ground{point.y - depth * hit->share, hit->normal};
    return std::nullopt;
}

std::optional<Ground> groundAfter(std::span<const PlacedObstacle* const> obstacles, Vec3 feet, Vec3 move,
                                  const Gait& gait, float radius, bool takesDrops) {
    const float rise = glm::length(move) * gait.steepest() + 2e-3F * radius;
    const Vec3 eye = feet + move + worldUp * (gait.waist(radius) + rise);
    const auto isFirm = [&](const Ground& ground, float slack) {
        return ground.normal.y >= gait.slope.cos - 1e-3F && std::abs(ground.height - feet.y) <= gait.step + slack;
    };
    const Ground ground = Ground::under(obstacles, eye);
    const float climb = ground.height - feet.y;
    if (isFirm(ground, rise) && climb >= -rise) return ground;
    // What seems a step down may be the bottom of a crack, with higher ground on either side.
    const bool isStepDown = isFirm(ground, rise);
    const bool isMoving = move != Vec3(0);
    if (isMoving && climb > gait.step + rise) return std::nullopt;

    // It stands across a gap or a steep strip, if there is firm ground on either side. A route allows only narrower.
    constexpr float diagonal = 0.7071F;
    const auto bearsAlong = [&](Vec3 way) {
        // It tries several places, since the ground there may be only the bar of a grating.
        return std::ranges::any_of(std::array{0.8F, 0.4F, 0.6F, 0.2F, 0.7F, 0.3F, 0.5F, 0.1F}, [&](float radii) {
            const Ground beside = Ground::under(obstacles, eye + way * (radii * radius));
            return isFirm(beside, rise + radii * radius * gait.steepest()) &&
                   (!isStepDown || beside.height > ground.height - climb / 4);
        });
    };
    for (const Vec3 way : {Vec3(1, 0, 0), Vec3(0, 0, 1), Vec3(diagonal, 0, diagonal), Vec3(diagonal, 0, -diagonal)})
        if (bearsAlong(way) && bearsAlong(-way)) return Ground{std::max(feet.y, ground.height)};
    if (isStepDown) return ground;
    const bool climbsBank = climb > 0 && glm::dot(ground.normal, move) < 0;
    if (isMoving && (climbsBank || (!takesDrops && -climb > gait.step + rise))) return std::nullopt;
    return ground;
}

std::optional<float> terrainOver(const Obstacles& obstacles, Vec3 point, float radius) {
    constexpr int mostLayers = 8;
    std::optional<float> lowest;
    obstacles.forEach({point, point + worldUp * deepestDrop}, [&](const PlacedObstacle& obstacle) {
        const Vec3 size = obstacle.bounds.high - obstacle.bounds.low;
        const float width = std::min(size.x, size.z);
        if (!obstacle.mesh || !obstacle.blocksRoutes || width < 40 * radius || width < 2.5F * size.y) return;
        // Under a closed shape, such as a bridge, a ray crosses an even number of faces.
        std::optional<float> first;
        int layers = 0;
        for (Vec3 from = point; layers < mostLayers; ++layers) {
            const float reach = obstacle.bounds.high.y + radius - from.y;
            const std::optional<Solid::Hit> hit = obstacle.sweep(from, worldUp * reach);
            if (!hit) break;
            from.y += reach * hit->share;
            first = first.value_or(from.y);
            from.y += 0.01F * radius;
        }
        if (first && layers % 2 == 1) lowest = std::min(*first, lowest.value_or(everywhere));
    });
    return lowest;
}

float groundAtBirth(const SolidsInPlace& solids, EntityIndex entity, Vec3 position, const Gait& gait, float radius,
                    std::vector<const PlacedObstacle*>& near) {
    solids.findNear({position - worldUp * deepestDrop, position + worldUp * deepestDrop}, entity, near);
    const Vec3 eye = position + worldUp * gait.waist(radius);
    const std::optional<Ground> below = Ground::surfaceBelow(near, eye);
    if (const auto terrain = below ? std::nullopt : terrainOver(solids.obstacles(), eye, radius)) return *terrain;
    float height = below.value_or(Ground{}).height;
    for (const PlacedObstacle* obstacle : near) {
        const Vec3 waist(position.x, height + gait.waist(radius), position.z);
        if (obstacle->mesh || !obstacle->solid.contains(waist)) continue;
        const Vec3 above(position.x, obstacle->bounds.high.y + radius, position.z);
        const float top = Ground::under({&obstacle, 1}, above).height;
        const float toSide = obstacle->solid.exitFrom(waist, {1, 0, 1}).distance;
        if (top - height < toSide / 4) height = std::max(height, top);
    }
    return height;
}

}  // namespace covey
