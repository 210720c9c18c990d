// Takes a walker over a link, along a curve that its kind gives. Nothing stops it on the way.

#include "core/sim/locomotion/locomotion.h"

namespace covey {
namespace {

Vec3 feetOn(const Crossing& crossing) {
    const Vec3 way = crossing.to - crossing.from;
    const Vec3 level = across(way, worldUp);
    const float share = crossing.progress;
    switch (LinkKind(crossing.kind)) {
        case LinkKind::Jump: {
            const float arc = 0.2F * glm::length(level) + 0.5F * std::abs(way.y);
            return crossing.from + way * share + worldUp * (4 * arc * share * (1 - share));
        }
        case LinkKind::Drop: {
            const float falling = std::max(share - 0.4F, 0.F) / 0.6F;
            return crossing.from + level * share + worldUp * (way.y * falling * falling);
        }
        case LinkKind::Ladder: break;
    }
    // It climbs at the lower end, and walks over at the top.
    const float height = std::abs(way.y);
    const float up = (way.y > 0 ? share : 1 - share) * (height + glm::length(level));
    const Vec3 over = unitOr(way.y > 0 ? level : -level, Vec3(0));
    return (way.y > 0 ? crossing.from : crossing.to) + worldUp * std::min(up, height) + over * std::max(up - height, 0.F);
}

}  // namespace

void CrossingLocomotion::move(const Batch& batch) const {
    for (std::size_t member = 0; member < batch.count; ++member) {
        Crossing& crossing = batch.attribute(known(batch.plan->columns.crossing), member);
        if (!crossing.isActive()) continue;
        crossing.progress = std::min(crossing.progress + crossing.rate * batch.dt, 1.F);
        const Vec3 position = feetOn(crossing) + worldUp * batch.limits->radius[member];
        batch.now(Members::Position).set(member, position);
        batch.now(Members::Velocity).set(member, (position - batch.position(member)) / batch.dt);
        // It faces a ladder even as it climbs down.
        const Vec3 way = crossing.to - crossing.from;
        const float share = LinkKind(crossing.kind) == LinkKind::Ladder ? std::copysign(0.6F, way.y) : 1;
        batch.intents().set(member, unitOr(across(way, worldUp), batch.heading(member)) * (share * batch.limits->maxSpeed[member]));
    }
}

void CrossingLocomotion::afterCollisions(const Batch& batch) const {
    for (std::size_t member = 0; member < batch.count; ++member) {
        Crossing& crossing = batch.attribute(known(batch.plan->columns.crossing), member);
        if (!crossing.isActive() || crossing.progress < 1) continue;
        batch.attribute(known(batch.plan->columns.footing), member) = crossing.to.y;
        Walk& walk = batch.attribute(known(batch.plan->columns.walk), member);
        walk.walls = {};
        walk.edgeRoom = 0;
        crossing = {};
    }
}

}  // namespace covey
