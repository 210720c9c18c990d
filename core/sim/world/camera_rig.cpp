#include "core/sim/world/camera_rig.h"

#include <glm/ext/vector_double3.hpp>

#include "core/sim/world/world_state.h"

namespace covey {
namespace {

/// The mean position of the entities' members, or `otherwise` if there are none.
Vec3 middleOf(const WorldState& world, const std::vector<EntityIndex>& entities, Vec3 otherwise) {
    glm::dvec3 sum(0);
    std::size_t count = 0;
    for (const EntityIndex entity : entities) {
        const Flock* flock = world.flockOf(entity);
        if (!flock) sum += world.place(world.entity(entity).attachment).origin;
        for (std::size_t slot = 0; flock && slot < flock->count(); ++slot) sum += flock->now[Members::Position][slot];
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

void CameraRig::trail(const WorldState& world, const CameraPlan& plan) {
    // The share of its lag that it makes up in a tick.
    const float easing = world.plan->dt / (known(world.entity(plan.entity)->camera).lag + world.plan->dt);
    before = now;
    now.followed += (middleOf(world, plan.followed, now.followed) - now.followed) * easing;
    now.watched += (middleOf(world, plan.watched, now.watched) - now.watched) * easing;
}

}  // namespace covey
