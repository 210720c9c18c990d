#include "core/sim/steering/detour.h"
#include "core/sim/steering/response.h"
#include "core/sim/steering/travel.h"
#include "core/sim/surroundings.h"

namespace covey {
namespace {

constexpr std::size_t agentsWatched = 10;
/// It means to pass at this many times the distance at which they would touch.
constexpr float berth = 1.8F;
constexpr float urgency = 4;

/// The acceleration with which a member gives way to one other. `closing` is its own velocity less the other's.
Vec3 givingWay(Vec3 offset, Vec3 closing, float room, float lookAhead, Vec3 up) {
    const float approach = glm::dot(offset, closing);
    const float passing = approach > 0 ? std::min(approach / lengthSquared(closing), lookAhead) : 0;
    const Vec3 miss = offset - closing * passing;
    const float shortfall = room - glm::length(miss);
    if (shortfall <= 0) return Vec3(0);
    // Both keep right of the line that they close along, so even a perfect head-on meeting is settled.
    const Vec3 right = approach > 0
                           ? unitOr(glm::cross(closing, up), unitOr(glm::cross(closing, anyPerpendicular(up)), Vec3(0)))
                           : Vec3(0);
    const Vec3 away = unitOr(right * (0.3F * shortfall * passing / (passing + responseSeconds)) - miss, right);
    // The speed aside that opens the gap in time, as a push that outdoes a goal's pull back to its line.
    return away * (urgency * shortfall / ((passing + responseSeconds) * responseSeconds));
}

}  // namespace

void pushFor(const Batch& batch, const AvoidObstacles* /*goal*/, BatchVectors& push) {
    pushEach(batch, push, [&](std::size_t member) {
        if (!batch.detours || batch.detours->isInTheOpen(member)) return Vec3(0);
        const float speed = glm::length(batch.velocity(member));
        const Vec3 clear = wayRound(batch, member, batch.heading(member), speed);
        const Vec3 turn = clear == batch.heading(member) ? Vec3(0) : pushToward(batch, member, clear, speed);
        const float most = batch.can->maxAcceleration[member];
        return cutTo(turn + batch.detours->pressure(batch, member, speed) * most, most);
    });
}

void pushFor(const Batch& batch, const AvoidAgentsPlan& goal, BatchVectors& push) {
    const Agent& agent = batch.plan->agent;
    const Surroundings& around = *batch.surroundings;
    pushEach(batch, push, [&](std::size_t member) {
        const Vec3 position = batch.position(member);
        NearestList nearest(agentsWatched, everywhere);
        around.roster(goal.roster).search(position, nearest, [&](const Sighting& other) {
            return other.id != batch.id(member);
        });
        Vec3 sum(0);
        for (const NearestList::Entry& entry : nearest.entries()) {
            const Sighting other = around.sightingOf(entry);
            const Vec3 closing = batch.velocity(member) - around.velocityOf(other);
            const float room = berth * (batch.can->radius[member] + around.radiusOf(other));
            // Two on one point, with no motion between them, have nothing to tell them apart but chance.
            const bool isStacked = entry.squared < stackedSquared;
            const Vec3 offset = isStacked
                                    ? batch.plan->parting.of(batch.index(member)).direction(agent.freeAxes()) * 1e-3F
                                    : other.position - position;
            sum += givingWay(offset, closing, room, goal.lookAhead, agent.levelUp());
        }
        // Both give way, and in one tick the two must not undo more than the speed that they close at.
        const float undone = 2 * urgency / responseSeconds * gainOf(batch, member) * batch.dt;
        return cutTo(sum / std::max(undone / 0.7F, 1.F), batch.can->maxAcceleration[member]);
    });
}

}  // namespace covey
