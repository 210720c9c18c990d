#include "core/sim/context/sight.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace covey {
namespace {

// A walker's outline is a rectangle of this many cells, and a ball's is a square less its corners.
constexpr int outlineColumns = 4;
constexpr int walkerRows = 6;

std::optional<EntityIndex> entityOf(const QueryHit& hit) {
    return hit.id == noMember ? std::nullopt : std::optional<EntityIndex>(hit.id.entity);
}

}  // namespace

Vec3 toEyes(const Flock& flock, std::uint32_t index) {
    const std::optional<Gait>& gait = flock.parameters.walking;
    const float radius = flock.parameters.radiusOf(index);
    return gait ? worldUp * (0.93F * gait->heightOf(radius) - radius) : Vec3(0);
}

Sight::Sight(const TickContext& context, const Flock& flock, std::size_t slot, float distance, float viewAngle)
    : context_(&context),
      flock_(&flock),
      slot_(slot),
      self_{std::uint32_t(flock.plan->entity), flock.index[slot]},
      position_(flock.before[Members::Position][slot]),
      distance_(distance),
      viewAngle_(viewAngle) {}

bool Sight::isInCone(const QueryHit& other) const {
    if (viewAngle_ >= 360) return true;
    if (!cosHalfView_) cosHalfView_ = sinCosDegrees(viewAngle_ / 2).cos;
    return glm::dot(other.position - position_, flock_->poseIn(flock_->before, slot_).z) >=
           *cosHalfView_ * glm::distance(other.position, position_);
}

float Sight::shareSeen(const QueryHit& other, bool isAnyEnough) const {
    const SolidsInPlace& solids = context_->solids();
    const Vec3 eyes = position_ + toEyes(*flock_, self_.index);
    const auto isSeen = [&](Vec3 part) {
        return !solids.hides(eyes, other.position + part, self_.entity, entityOf(other));
    };
    const Flock* others = context_->world().flockOf(other.id);
    if (!others) return isSeen(Vec3(0)) ? 1 : 0;

    const float radius = others->parameters.radiusOf(other.id.index);
    const std::optional<Gait>& gait = others->parameters.walking;
    const float height = gait ? gait->heightOf(radius) : 2 * radius;
    const Aabb body = Aabb::around(other.position, other.position + worldUp * (height - radius)).grown(radius);
    if (!solids.mayHide(body.joined({eyes, eyes}), self_.entity, entityOf(other))) return 1;

    const Vec3 toward = unitOr(other.position - eyes, modelFront);
    const Vec3 side = unitOr(glm::cross(toward, worldUp), anyPerpendicular(toward));
    const Vec3 up = gait ? worldUp : glm::cross(side, toward);
    const Vec3 bottom = other.position - up * radius;
    const Vec3 top = bottom + up * height;
    const std::array corners{top + side * radius, top - side * radius, bottom + side * radius, bottom - side * radius};
    if (solids.hidesAll(eyes, corners, self_.entity, entityOf(other))) return 0;
    const auto isCenterOrFaceSeen = [&] { return isSeen(Vec3(0)) || isSeen(toEyes(*others, other.id.index)); };
    if (isAnyEnough && isCenterOrFaceSeen()) return 1;
    const int rows = gait ? walkerRows : outlineColumns;
    int seen = 0;
    int all = 0;
    for (int cell = 0; cell < rows * outlineColumns; ++cell) {
        const int row = cell / outlineColumns;
        const Vec2 part =
            (Vec2(cell % outlineColumns, row) + 0.5F) * Vec2(2 * radius, height) / Vec2(outlineColumns, rows) - radius;
        if (!gait && glm::length(part) > radius) continue;
        ++all;
        if (!isSeen(side * part.x + up * part.y)) continue;
        if (isAnyEnough) return 1;
        ++seen;
    }
    // A slit may pass between the points, and counts for half of one.
    return (seen == 0 && !isAnyEnough && isCenterOrFaceSeen() ? 0.5F : float(seen)) / float(all);
}

std::optional<QueryHit> Sight::nearestSeen(std::size_t targetIndex) const {
    return context_->nearest(targetIndex, position_, self_, distance_,
                             [&](const QueryHit& other) { return isInCone(other) && shareSeen(other, true) > 0; });
}

float Sight::largestShare(std::size_t targetIndex) const {
    // The search goes on until it has one who is wholly in view.
    float largest = 0;
    context_->nearest(targetIndex, position_, self_, distance_, [&](const QueryHit& other) {
        if (largest < 1 && isInCone(other)) largest = std::max(largest, shareSeen(other, false));
        return largest == 1;
    });
    return largest;
}

std::string Sight::explain(std::size_t targetIndex) const {
    const WorldState& world = context_->world();
    const auto distanceTo = [&](const QueryHit& other) { return glm::distance(other.position, position_); };
    if (const std::optional<QueryHit> seen = nearestSeen(targetIndex))
        return fmt::format("sees {:.0f}% of {}, {:.1f} m away", 100 * shareSeen(*seen, false), nameOf(world, seen->id),
                           distanceTo(*seen));

    const auto isAhead = [&](const QueryHit& other) { return isInCone(other); };
    if (const std::optional<QueryHit> hidden = context_->nearest(targetIndex, position_, self_, distance_, isAhead)) {
        // What hides its head hides it, though something lower may be in front of its feet.
        const Flock* others = world.flockOf(hidden->id);
        const Vec3 head = hidden->position + (others ? toEyes(*others, hidden->id.index) : Vec3(0));
        const auto first = context_->solids().firstHiding(position_ + toEyes(*flock_, self_.index), head, self_.entity,
                                                          entityOf(*hidden));
        return "not in view: blocked by " + world.entity(known(first).second).label;
    }
    const std::optional<QueryHit> nearest = context_->nearest(targetIndex, position_, self_);
    if (!nearest) return "not in view: there is nobody to see";
    if (distanceTo(*nearest) >= distance_)
        return fmt::format("not in view: {:.1f} m away, and it sees {:.3g} m", distanceTo(*nearest), distance_);
    const float cosine =
        glm::dot(unitOr(nearest->position - position_, modelFront), flock_->poseIn(flock_->before, slot_).z);
    return fmt::format("not in view: {:.0f}° from straight ahead, and it sees {:.3g}° each way",
                       glm::degrees(std::acos(std::clamp(cosine, -1.F, 1.F))), viewAngle_ / 2);
}

}  // namespace covey
