#include "core/sim/steering/mesh_detour.h"

#include "core/sim/world/flock_parameters.h"

namespace covey {
namespace {

/// Turns the direction from a surface: to run along it at an `urgency` of 1, and not at all at 0.
Vec3 alongSurface(const Outlook& outlook, Vec3 out, float urgency) {
    const Agent& agent = outlook.flock->agent;
    out = unitOr(out * agent.freeAxes(), Vec3(0));
    const float into = -glm::dot(outlook.direction, out);
    if (into <= 0) return outlook.direction;
    // Head on, it keeps to the way that it has begun to turn or, failing that, to its right.
    const Vec3 right = unitOr(glm::cross(outlook.direction, agent.levelUp()), anyPerpendicular(out));
    const Vec3 along = unitOr(across(outlook.direction + outlook.heading * (2 * into) + right * 0.02F, out), right);
    return unitOr(glm::mix(outlook.direction, along + out * 0.15F, std::clamp(urgency, 0.F, 1.F)), along);
}

/// A flyer feels its way through the distance field, which costs little and shows no facets.
Vec3 flyPast(const PlacedMesh& mesh, const Outlook& outlook) {
    constexpr int mostSteps = 5;
    const float margin = outlook.margin + mesh.roughness() / 2;
    const float stride = outlook.range / mostSteps;
    for (float gone = 0; gone < outlook.range;) {
        const auto [distance, out] = mesh.roughGapTo(outlook.position + outlook.direction * gone);
        const float closing = -glm::dot(out, outlook.direction);
        const float toMargin = closing > 0.01F ? std::max(distance - margin, 0.F) / closing : everywhere;
        if (toMargin < stride) return alongSurface(outlook, out, 2.5F * (1 - (gone + toMargin) / outlook.range));
        gone += std::max(distance - margin, stride);
    }
    return outlook.direction;
}

/// The field cannot tell a floor from a wall, so one that keeps to a plane casts a ray from its middle and each side.
Vec3 walkPast(const PlacedMesh& mesh, const Outlook& outlook) {
    const std::optional<Gait>& walking = outlook.flock->walking;
    const Vec3 side = glm::cross(outlook.direction, outlook.flock->agent.levelUp()) * outlook.flock->agent.radius;
    std::optional<Solid::Hit> first;
    for (const float offset : {0.F, -1.F, 1.F}) {
        const auto hit =
            mesh.sweep(outlook.position, outlook.direction * (outlook.range + outlook.margin) + side * offset);
        if (hit && (!walking || hit->normal.y < walking->slope.cos) && (!first || hit->share < first->share))
            first = hit;
    }
    return first ? alongSurface(outlook, first->normal, 2.5F * (1 - first->share)) : outlook.direction;
}

}  // namespace

Vec3 wayPast(const PlacedMesh& mesh, const Outlook& outlook) {
    if (mesh.clearance(outlook.position) > outlook.range + outlook.margin) return outlook.direction;
    return outlook.flock->agent.plane == Plane::None ? flyPast(mesh, outlook) : walkPast(mesh, outlook);
}

}  // namespace covey
