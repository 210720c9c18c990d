// Takes a walker over a link, along a curve that its kind gives. Nothing stops it on the way.

#include "core/geometry/link_way.h"
#include "core/sim/locomotion/locomotion.h"

namespace covey {

void CrossingLocomotion::move(const Batch& batch) const {
    for (std::size_t member = 0; member < batch.count; ++member) {
        Crossing& crossing = batch.attribute(known(batch.plan->columns.crossing), member);
        if (!crossing.isActive()) continue;
        crossing.progress = std::min(crossing.progress + crossing.rate * batch.dt, 1.F);
        const Vec3 position = pointOnLink(LinkKind(crossing.kind), crossing.from, crossing.to, crossing.progress) +
                              worldUp * batch.limits->radius[member];
        batch.now(Members::Position).set(member, position);
        batch.now(Members::Velocity).set(member, (position - batch.position(member)) / batch.dt);
        // It faces a ladder even as it climbs down.
        const Vec3 way = crossing.to - crossing.from;
        const float share = LinkKind(crossing.kind) == LinkKind::Ladder ? std::copysign(0.6F, way.y) : 1;
        batch.intents().set(
            member, unitOr(across(way, worldUp), batch.heading(member)) * (share * batch.limits->maxSpeed[member]));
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

void startCrossing(const Batch& batch, std::size_t member, const NavLink& link) {
    const float seconds = link.length() / std::max(link.speedFor(batch.limits->maxSpeed[member]), 1e-3F);
    batch.attribute(known(batch.plan->columns.crossing), member) = {
        batch.position(member) - worldUp * batch.limits->radius[member], link.to, 0, 1 / std::max(seconds, batch.dt),
        std::uint32_t(link.kind)};
}

}  // namespace covey
