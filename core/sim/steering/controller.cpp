#include "core/sim/steering/controller.h"

#include "core/sim/steering/response.h"

namespace covey {

namespace {

/// A player expects a quicker answer than a goal needs.
constexpr float controlSeconds = 0.08F;

}  // namespace

void ControllerGoal::push(const Batch& batch, BatchVectors& push) const {
    const ControlMode mode = batch.fields<Controller>().mode;
    const std::optional<Vec3>& pointer = batch.flock->pointer;
    // One that follows a pointer takes a gamepad's stick while it has none.
    const bool takesMove = mode == ControlMode::Keys || (mode == ControlMode::Pointer && !pointer);
    const Vec3 move = takesMove ? cutTo(batch.flock->move * batch.parameters->agent.freeAxes(), 1) : Vec3(0);
    pushEach(batch, push, [&](std::size_t member) {
        if (batch.wishes && (move != Vec3(0) || (mode == ControlMode::Pointer && pointer)))
            batch.wishes[member].isLed = batch.wishes[member].isDriven = true;
        if (mode == ControlMode::Pointer && pointer)
            return pushToRest(batch, member, flatOffset(batch, member, *pointer), Vec3(0), 0, controlSeconds);
        // Left alone it stops, unless it cannot, or has goals that lead somewhere.
        if (move == Vec3(0) && (batch.limits->minSpeed[member] > 0 || batch.parameters->hasDestination)) return Vec3(0);
        return pushToward(batch, member, unitOr(move, Vec3(0)), glm::length(move) * batch.limits->maxSpeed[member],
                          controlSeconds);
    });
}

void ControllerGoal::drawGuide(const Guide& guide) const {
    if (const std::optional<Vec3> pointer = guide.flock->pointer)
        guide.debugLines->pen(LineStyle::Volume).line(guide.pose.origin, *pointer);
}

}  // namespace covey
