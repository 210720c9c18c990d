#include "core/playback/crowding.h"

#include <fmt/format.h>
#include "core/sim/world.h"

namespace covey {
namespace {

constexpr std::size_t tooManyNeighbors = 1000;
/// Fewer pairs than this take no time worth a warning.
constexpr double manyPairs = 2e7;

double meanNeighbors(const World& world, const Flock& flock, const Reach& reach) {
    constexpr std::size_t askers = 16;
    constexpr std::size_t samples = 256;
    Random random;
    double sum = 0;
    for (const std::size_t seen : world.plan->crowds[reach.crowd].flocks) {
        const Flock& others = world.flocks[seen];
        const std::size_t tries = std::min(others.count(), samples);
        for (std::size_t pair = 0; pair < askers * tries; ++pair) {
            const Vec3 asker = flock.now[Members::Position][pair / tries * flock.count() / askers];
            const Vec3 other = others.now[Members::Position][random.bits() % others.count()];
            if (glm::distance(asker, other) < reach.radius) sum += double(others.count()) / double(tries * askers);
        }
    }
    return sum;
}

}  // namespace

Problems crowdingIn(const World& world) {
    Problems warnings;
    for (std::size_t at = 0; at < world.flocks.size(); ++at) {
        const FlockPlan& plan = world.plan->flocks[at];
        const Flock& flock = world.flocks[at];
        const auto isCrowded = [&](const Reach& reach) {
            if (reach.roster || !world.plan->crowds[reach.crowd].cellSize) return false;
            const double neighbors = meanNeighbors(world, flock, reach);
            return neighbors > tooManyNeighbors && neighbors * double(flock.count()) > manyPairs;
        };
        if (flock.count() > tooManyNeighbors && std::ranges::any_of(plan.reaches, isCrowded))
            warnings.push_back(
                {fmt::format("{}.behavior", world.plan->entity(plan.entity).sourceId()),
                 fmt::format(
                     R"(each member has over {} neighbors, which is slow; set its goals' neighbors to "nearest", or lower their radius)",
                     tooManyNeighbors),
                 Severity::Warning});
    }
    return warnings;
}

}  // namespace covey
