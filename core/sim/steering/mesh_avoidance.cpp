// Bends a wanted direction along a mesh obstacle. A flyer marches through the mesh's distance field, as in sphere
// tracing (Hart, 1996), and a walker casts three rays. A direction that leads away from the surface is left as it is.

#include "core/sim/steering/mesh_avoidance.h"

#include "core/sim/world/flock_parameters.h"

namespace covey {
namespace {

/// Turns the direction from a surface: to run along it at an `urgency` of 1, and not at all at 0.
Vec3 alongSurface(const AvoidanceQuery& query, Vec3 out, float urgency) {
    const Agent& agent = query.flock->agent;
    out = unitOr(out * agent.freeAxes(), Vec3(0));
    const float into = -glm::dot(query.direction, out);
    if (into <= 0) return query.direction;
    // Head on, it keeps to the way that it has begun to turn or, failing that, to its right.
    const Vec3 right = unitOr(glm::cross(query.direction, agent.levelUp()), anyPerpendicular(out));
    const Vec3 along = unitOr(across(query.direction + query.heading * (2 * into) + right * 0.02F, out), right);
    return unitOr(glm::mix(query.direction, along + out * 0.15F, std::clamp(urgency, 0.F, 1.F)), along);
}

/// A flyer feels its way through the distance field, which costs little and shows no facets.
Vec3 flyPast(const PlacedMesh& mesh, const AvoidanceQuery& query) {
    constexpr int mostSteps = 5;
    const float margin = query.margin + mesh.roughness() / 2;
    const float stride = query.range / mostSteps;
    for (float gone = 0; gone < query.range;) {
        const auto [distance, out] = mesh.roughGapTo(query.position + query.direction * gone);
        const float closing = -glm::dot(out, query.direction);
        const float toMargin = closing > 0.01F ? std::max(distance - margin, 0.F) / closing : everywhere;
        if (toMargin < stride) return alongSurface(query, out, 2.5F * (1 - (gone + toMargin) / query.range));
        gone += std::max(distance - margin, stride);
    }
    return query.direction;
}

/// The field cannot tell a floor from a wall, so one that keeps to a plane casts a ray from its middle and each side.
Vec3 walkPast(const PlacedMesh& mesh, const AvoidanceQuery& query) {
    const std::optional<Gait>& walking = query.flock->walking;
    const Vec3 side = glm::cross(query.direction, query.flock->agent.levelUp()) * query.flock->agent.radius;
    std::optional<Solid::Hit> first;
    for (const float offset : {0.F, -1.F, 1.F}) {
        const auto hit = mesh.sweep(query.position, query.direction * (query.range + query.margin) + side * offset);
        if (hit && (!walking || hit->normal.y < walking->slope.cos) && (!first || hit->share < first->share))
            first = hit;
    }
    return first ? alongSurface(query, first->normal, 2.5F * (1 - first->share)) : query.direction;
}

}  // namespace

Vec3 wayPast(const PlacedMesh& mesh, const AvoidanceQuery& query) {
    if (mesh.clearance(query.position) > query.range + query.margin) return query.direction;
    return query.flock->agent.plane == Plane::None ? flyPast(mesh, query) : walkPast(mesh, query);
}

}  // namespace covey
