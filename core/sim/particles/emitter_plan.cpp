#include "core/sim/particles/emitter_plan.h"

#include "core/base/trig.h"

namespace covey {

EmitterPlan::EmitterPlan(const ResolvedScene& scene, EntityIndex index, const Emitter& written)
    : entity(index),
      emitter(&written),
      tickRate(scene.settings.tickRate),
      local(scene.entities[index].mount.local),
      localBefore(scene.entities[index].mount.localBefore.value_or(local)),
      scale(written.space == ParticleSpace::World ? local.meanScale() : 1),
      axis(unitOr(written.axis, worldUp)),
      direction(unitOr(written.direction, worldUp)),
      cosHalfSpread(sinCosDegrees(written.spread / 2).cos),
      isBallistic(written.turbulence == 0 && !written.converges && written.collision == ParticleCollision::None &&
                  written.radialAcceleration.isZero() && written.tangentialAcceleration.isZero() &&
                  written.orbitSpeed.isZero()),
      random(scene.settings.seed, scene.entities[index].id, "particles") {}

}  // namespace covey
