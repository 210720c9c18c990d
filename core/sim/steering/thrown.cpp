#include "core/sim/steering/thrown.h"

namespace covey {

void flyThrown(const Batch& batch, std::size_t column, std::span<const Throw> throws) {
    const auto fly = [&](std::size_t member, Vec3 velocity) {
        batch.now(Members::Velocity).set(member, velocity);
        batch.now(Members::Position).set(member, batch.position(member) + velocity * batch.dt);
    };
    for (std::size_t member = 0; member < batch.count; ++member)
        if (batch.memory(column, member) > 0) fly(member, batch.velocity(member));
    for (const Throw& thrown : throws) fly(thrown.member, thrown.velocity);
}

void spinThrown(const Batch& batch, std::size_t column) {
    for (std::size_t member = 0; member < batch.count; ++member) {
        float& ticksLeft = batch.memory(column, member);
        if (ticksLeft == 0) continue;
        const SinCos spin = sinCosDegrees(batch.memory(column + 1, member));
        const Vec3 heading = batch.heading(member);
        const Vec3 up = batch.before(Members::Up)[member];
        batch.now(Members::Heading)
            .set(member, glm::normalize(heading * spin.cos + glm::cross(up, heading) * spin.sin));
        batch.now(Members::Up).set(member, up);
        ticksLeft -= 1;
        // It lands, so that the distance is what was asked for. The direction blend never changes a speed, so there
        // it takes up the one that it had.
        const float speed = batch.plan->blend == Blend::Direction ? batch.memory(column + 2, member) : 0;
        if (ticksLeft == 0) batch.now(Members::Velocity).set(member, batch.now(Members::Heading)[member] * speed + 0.F);
    }
}

}  // namespace covey
