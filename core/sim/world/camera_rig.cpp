#include "core/sim/world/camera_rig.h"

#include <array>
#include <numeric>

#include <glm/ext/vector_double3.hpp>

#include "core/sim/world/world_state.h"

namespace covey {
namespace {

glm::dvec3 sumOfPositions(const Members& members) {
    glm::dvec3 sum(0);
    for (int axis = 0; axis < 3; ++axis) {
        const std::span<const float> values = members.column(Members::Position + axis);
        // Several sums side by side do not wait for each other.
        std::array<double, 8> parts{};
        std::size_t slot = 0;
        for (; slot + parts.size() <= values.size(); slot += parts.size())
            for (std::size_t part = 0; part < parts.size(); ++part) parts[part] += values[slot + part];
        sum[axis] = std::accumulate(values.begin() + std::ptrdiff_t(slot), values.end(),
                                    std::accumulate(parts.begin(), parts.end(), 0.0));
    }
    return sum;
}

/// The mean position of the entities' members, or `otherwise` if there are none.
Vec3 middleOf(const WorldState& world, const std::vector<EntityIndex>& entities, Vec3 otherwise) {
    glm::dvec3 sum(0);
    std::size_t count = 0;
    for (const EntityIndex entity : entities) {
        const Flock* flock = world.flockOf(entity);
        if (!flock) sum += world.place(world.entity(entity).attachment).origin;
        if (flock && flock->plan->isReadOnDemand()) {
            const std::shared_ptr<const Take>& take = known(flock->plan->replay).take;
            const TrackEntry all = take ? take->summaryAt(world.tick).value_or(TrackEntry{}) : TrackEntry{};
            sum += glm::dvec3(all.center) * double(all.rows);
            count += all.rows;
            continue;
        }
        if (flock) sum += sumOfPositions(flock->now);
        count += flock ? flock->count() : 1;
    }
    return count == 0 ? otherwise : Vec3(sum / double(count));
}

}  // namespace

CameraRig::CameraRig(const WorldState& world, const CameraPlan& plan)
    : now{middleOf(world, plan.followed, plan.followedStart),
          middleOf(world, plan.watched,
                   plan.watched.empty() ? Vec3(0) : world.entity(plan.watched.front()).start.origin)},
      before(now) {}

AffineTransform WorldState::aimed(EntityIndex camera, AffineTransform eye, float blend) const {
    const std::optional<std::size_t> at = positionIn(plan->cameras, camera, &CameraPlan::entity);
    if (!at) return eye;
    const CameraPlan& targets = plan->cameras[*at];
    const CameraRig& rig = cameras[*at];
    if (!targets.followed.empty())
        eye.origin += glm::mix(rig.before.followed, rig.now.followed, blend) - targets.followedStart;
    if (targets.watched.empty()) return eye;
    const Vec3 back = unitOr(eye.origin - glm::mix(rig.before.watched, rig.now.watched, blend), modelFront);
    return AffineTransform::facing(eye.origin, back, unitOr(across(worldUp, back), -modelFront));
}

void CameraRig::trail(const WorldState& world, const CameraPlan& plan) {
    // The share of its lag that it makes up in a tick.
    const float easing = world.plan->dt / (known(world.entity(plan.entity)->camera).lag + world.plan->dt);
    before = now;
    now.followed += (middleOf(world, plan.followed, now.followed) - now.followed) * easing;
    now.watched += (middleOf(world, plan.watched, now.watched) - now.watched) * easing;
}

}  // namespace covey
