#include <algorithm>

#include "core/sim/neighbors/neighbor_sums.h"

namespace covey {

void CrowdTotals::add(const Members& members) {
    count += double(members.count());
    for (std::size_t slot = 0; slot < members.count(); ++slot) {
        position += members[Members::Position][slot];
        velocity += members[Members::Velocity][slot];
        heading += members[Members::Heading][slot];
    }
}

void sumFromTotals(const Batch& batch, const Reach& reach, const CrowdTotals& totals, NeighborSums& sums) {
    const double self = reach.seesSelf ? 1 : 0;
    const glm::dvec3 flow = reach.flow == Members::Heading ? totals.heading : totals.velocity;
    for (std::size_t i = 0; i < batch.count; ++i) {
        sums.count[i] = float(totals.count - self);
        sums.offset.view().set(i, totals.position - glm::dvec3(batch.before(Members::Position)[i]) * totals.count);
        if (reach.flow) sums.flow.view().set(i, flow - glm::dvec3(batch.before(*reach.flow)[i]) * self);
    }
}

void sumInTurn(const Batch& batch, const Reach& reach, const CrowdPlan& crowd, std::span<const Flock> flocks,
               NeighborSums& sums) {
    const Vec3 position = batch.before(Members::Position)[0];
    const Vec3 heading = batch.before(Members::Heading)[0];
    float count = 0;
    float stacked = 0;
    Vec3 offset(0);
    Vec3 flow(0);
    Vec3 repulsion(0);
    for (const std::size_t flock : crowd.flocks) {
        const bool isOwn = flock == batch.flockIndex;
        for (std::size_t slot = 0; slot < flocks[flock].count(); ++slot) {
            if (isOwn && slot == batch.first) continue;
            const Members& seen = isOwn && slot < batch.first ? flocks[flock].now : flocks[flock].before;
            const Vec3 d = seen[Members::Position][slot] - position;
            const float squared = lengthSquared(d);
            if (squared >= reach.radius * reach.radius) continue;
            if (reach.cosHalfView && glm::dot(d, heading) < *reach.cosHalfView * std::sqrt(squared)) continue;
            count += 1;
            offset += d;
            if (reach.flow) flow += seen[*reach.flow][slot];
            repulsion -= d / std::max(squared, stackedSquared);
            if (squared < stackedSquared) stacked += 1;
        }
    }
    sums.count[0] = count;
    sums.stacked[0] = stacked;
    sums.offset.view().set(0, offset);
    sums.flow.view().set(0, flow);
    sums.repulsion.view().set(0, repulsion);
}

}  // namespace covey
