// Bends a wanted direction along a mesh obstacle. All lengths here follow from the member's own margin and range, and
// the triangles themselves are asked, so a small opening or a thin branch is seen alike in a set of any size. A flyer
// casts one ray; where that is blocked it looks for an opening nearby, or else turns along the surface. A walker casts
// three.

#include "core/sim/steering/mesh_avoidance.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/sim/world/flock_parameters.h"

namespace covey {
namespace {

/// In margins: between the places at which a flyer tries the mesh. An opening with room for its margin is 2 wide.
constexpr float probeSpacing = 1.25F;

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

/// The move that takes a point `margin` from the mesh. It heeds the two nearest sides, so it changes smoothly across a
/// crease, and is zero in the middle of a gap that is too narrow.
Vec3 moveClear(const PlacedMesh& mesh, Vec3 point, float margin) {
    const std::optional<Solid::Exit> first = mesh.gapTo(point, margin);
    if (!first) return Vec3(0);
    const float depth = margin - first->distance;
    const Vec3 move = first->direction * depth;
    // A little short, so as not to find the first side again.
    const std::optional<Solid::Exit> second = mesh.gapTo(point + move, 0.99F * margin);
    if (!second) return move;
    // Sides that face each other each push by their own depth. Otherwise it slides along the first, clear of the
    // second.
    const float cosine = glm::dot(first->direction, second->direction);
    const float left = std::max(margin - second->distance + std::min(cosine, 0.F) * depth, 0.F);
    const float shared = std::max(cosine, 0.F);
    return move + (second->direction - first->direction * shared) *
                      std::min(left / std::max(1 - shared * shared, 1e-3F), depth);
}

/// The unit vector `way`, which is clear for `length` meters, gains this to keep the margin from what it soon passes.
Vec3 sidestep(const PlacedMesh& mesh, const AvoidanceQuery& query, Vec3 way, float length) {
    constexpr int probes = 3;
    const float stride = probeSpacing * query.margin;
    Vec3 sum(0);
    for (int probe = 1; probe <= probes && float(probe) * stride < length; ++probe) {
        const float gone = float(probe) * stride;
        const float fade = std::min((length - gone) / stride, 1.F);
        sum += moveClear(mesh, query.position + way * gone, query.margin) * (fade / gone);
    }
    return across(sum, way);
}

/// Looks for a way through or past the surface that blocks a flyer, round the place where it would hit.
class OpeningSearch {
public:
    /// It would hit after `distance` meters, where the surface has the unit normal `out`.
    OpeningSearch(const PlacedMesh& mesh, const AvoidanceQuery& query, float distance, Vec3 out)
        : mesh_(&mesh),
          query_(&query),
          toHit_(query.direction * distance),
          out_(out),
          inward_(unitOr(query.direction - out, -out)) {}

    /// The direction to the nearest opening, if there is one within a few margins.
    std::optional<Vec3> run() const {
        constexpr int rings = 2;
        const Vec3 some = anyPerpendicular(out_);
        const Vec3 onward = unitOr(across(query_->direction, out_) + some * 0.02F, some);
        for (int ring = 1; ring <= rings; ++ring) {
            // A straight edge that crosses two axes at a and b is nearest toward (1 / a, 1 / b), at 1 over that length.
            Vec3 sum(0);
            for (const Vec3 axis : {onward, glm::cross(out_, onward)}) {
                const float edge = edgeAlong(axis, ring);
                // One that is well on its way along the surface does not turn back, or it could dither for ever.
                const bool isCommitted = axis == onward && glm::dot(query_->heading, onward) > 0.7F;
                const float opposite = isCommitted ? everywhere : edgeAlong(-axis, ring);
                sum += edge <= opposite ? axis / edge : -axis / opposite;
            }
            if (sum == Vec3(0)) continue;
            const float beyondEdge = 1 / glm::length(sum) + query_->margin / 2;
            return unitOr(toHit_ + glm::normalize(sum) * beyondEdge, query_->direction);
        }
        return std::nullopt;
    }

private:
    /// Whether it can get to this place beside the hit, and some way on from there. A mere hollow is no opening.
    bool isOpen(Vec3 offset) const {
        const Vec3 toward = toHit_ + offset;
        const Vec3 step = inward_ * query_->margin;
        return !mesh_->blocks(query_->position + toward - step * 0.5F, step * 4.F) &&
               !mesh_->blocks(query_->position, toward + step * 0.1F);
    }

    /// Meters from the hit to where it is open, by bisection back from a ring. Infinite if it is shut on that ring.
    float edgeAlong(Vec3 side, int ring) const {
        constexpr int halvings = 3;
        const float stride = probeSpacing * query_->margin;
        float open = float(ring) * stride;
        if (!isOpen(side * open)) return everywhere;
        float shut = open - stride;
        for (int i = 0; i < halvings; ++i) {
            const float middle = (shut + open) / 2;
            (isOpen(side * middle) ? open : shut) = middle;
        }
        return open;
    }

    const PlacedMesh* mesh_;
    const AvoidanceQuery* query_;
    Vec3 toHit_;
    Vec3 out_;
    Vec3 inward_;  ///< Halfway between the wanted direction and straight into the surface.
};

Vec3 flyPast(const PlacedMesh& mesh, const AvoidanceQuery& query) {
    const float sight = query.range + query.margin;
    const std::optional<Solid::Hit> hit = mesh.sweep(query.position, query.direction * sight);
    if (!hit) {
        const Vec3 aside = sidestep(mesh, query, query.direction, sight);
        return aside == Vec3(0) ? query.direction : glm::normalize(query.direction + aside);
    }
    // The way from the nearest point to a place short of the hit is a normal that shows no facets.
    const float distance = hit->share * sight;
    const float shortBy = std::min(distance, 2 * query.margin);
    const std::optional<Solid::Exit> gap = mesh.gapTo(query.position + query.direction * (distance - shortBy), shortBy);
    const Vec3 out = gap && glm::dot(gap->direction, query.direction) < 0 ? gap->direction : hit->normal;
    const float urgency = std::min(2.5F * (1 - hit->share), 1.F);

    const std::optional<Vec3> opening = OpeningSearch(mesh, query, distance, out).run();
    const Vec3 way = opening ? glm::mix(query.direction, *opening, urgency) +
                                   sidestep(mesh, query, *opening, distance + query.margin)
                             : alongSurface(query, out, urgency) + sidestep(mesh, query, query.direction, distance);
    return unitOr(way, out);
}

/// One that keeps to a plane is always near its floor, so it only casts a ray from its middle and each side.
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

Vec3 pressureFrom(const PlacedMesh& mesh, Vec3 position, float margin, float clearance) {
    return cutTo(moveClear(mesh, position, margin) / (clearance + 1e-6F), 1);
}

}  // namespace covey
