// The locomotions that take a body over from its goals: keyed, attached, perched and thrown.

#include "core/sim/context/tick_context.h"
#include "core/sim/locomotion/locomotion.h"

namespace covey {

void KeyedLocomotion::move(const Batch& batch) const {
    batch.now(Members::Position).set(0, batch.entity->start.origin);
    batch.now(Members::Velocity).set(0, (batch.entity->start.origin - batch.position(0)) / batch.dt);
}

void KeyedLocomotion::orient(const Batch& batch) const {
    SteeredLocomotion::orient(batch);
    if (hasRotationKeys_) turnAsKeyed(*batch.entity, batch.flock->now);
}

void turnAsKeyed(const ResolvedEntity& entity, Members& members) {
    const Vec3 heading = unitOr(entity.start.z, modelFront);
    members[Members::Heading].set(0, heading);
    members[Members::Up].set(0, unitOr(across(entity.start.y, heading), anyPerpendicular(heading)));
}

void KeyedFacingLocomotion::orient(const Batch& batch) const {
    const Vec3 front = unitOr(batch.entity->start.z * batch.parameters->agent.freeAxes(), batch.heading(0));
    batch.attribute(known(batch.plan->columns.facing), 0).front = front;
}

void AttachedLocomotion::move(const Batch& batch) const {
    const AffineTransform place = batch.entity->attachment.carrier ? batch.context->place(batch.entity->attachment)
                                                                   : batch.entity->attachment.local;
    const Vec3 heading = unitOr(place.z, modelFront);
    batch.now(Members::Position).set(0, place.origin);
    batch.now(Members::Velocity).set(0, (place.origin - batch.position(0)) / batch.dt);
    batch.now(Members::Heading).set(0, heading);
    batch.now(Members::Up).set(0, unitOr(across(place.y, heading), anyPerpendicular(heading)));
    if (const std::optional<Column<Slide>> column = batch.plan->columns.slide) {
        Slide& slide = batch.attribute(*column, 0);
        slide.ticksDone = std::min(slide.ticksDone + 1, slide.ticks);
    }
}

void PerchedLocomotion::move(const Batch& batch) const {
    const Vec3 axes = batch.parameters->agent.freeAxes();
    for (std::size_t member = 0; member < batch.count; ++member) {
        const Perch& perch = batch.attribute(known(batch.plan->columns.perch), member);
        if (perch.move == Perch::Move::Fly) batch.moveAt(member, perch.vector);
        if (perch.move != Perch::Move::Sit) continue;
        batch.now(Members::Position)
            .set(member, batch.position(member) + (perch.vector - batch.position(member)) * axes);
        batch.now(Members::Velocity).set(member, Vec3(0));
    }
}

void PerchedLocomotion::orient(const Batch& batch) const {
    const Vec3 up = batch.parameters->agent.levelUp();
    for (std::size_t member = 0; member < batch.count; ++member) {
        const Perch::Move move = batch.attribute(known(batch.plan->columns.perch), member).move;
        if (move == Perch::Move::Fly && batch.plan->flies) {
            // A bird levels its wings to land.
            const Vec3 heading = batch.now(Members::Heading)[member];
            const Vec3 eased = glm::mix(batch.before(Members::Up)[member], up, std::min(6 * batch.dt, 1.F));
            batch.now(Members::Up).set(member, unitOr(across(eased, heading), anyPerpendicular(heading)));
        }
        if (move != Perch::Move::Sit) continue;
        const Vec3 was = batch.heading(member);
        const Vec3 heading =
            unitOr(glm::mix(was, unitOr(across(was, worldUp), modelFront), std::min(12 * batch.dt, 1.F)), was);
        batch.now(Members::Heading).set(member, heading);
        batch.now(Members::Up).set(member, unitOr(across(up, heading), anyPerpendicular(heading)));
    }
}

void ThrownLocomotion::move(const Batch& batch) const {
    for (std::size_t member = 0; member < batch.count; ++member) {
        Throw& thrown = batch.attribute(known(batch.plan->columns.thrown), member);
        if (thrown.ticksLeft > 0) batch.moveAt(member, thrown.launch ? *thrown.launch : batch.velocity(member));
        thrown.launch = {};
    }
}

void ThrownLocomotion::orient(const Batch& batch) const {
    for (std::size_t member = 0; member < batch.count; ++member) {
        Throw& thrown = batch.attribute(known(batch.plan->columns.thrown), member);
        if (thrown.ticksLeft == 0) continue;
        const SinCos spin = sinCosDegrees(thrown.spin);
        const Vec3 heading = batch.heading(member);
        const Vec3 up = batch.before(Members::Up)[member];
        batch.now(Members::Heading)
            .set(member, glm::normalize(heading * spin.cos + glm::cross(up, heading) * spin.sin));
        batch.now(Members::Up).set(member, up);
        // It lands, so that the distance is what was asked for. The direction blend never changes a speed, so there
        // it takes up the one that it had.
        const float speed = batch.plan->blend == Blend::Direction ? thrown.speedBefore : 0;
        if (--thrown.ticksLeft == 0)
            batch.now(Members::Velocity).set(member, batch.now(Members::Heading)[member] * speed + 0.F);
    }
}

}  // namespace covey
