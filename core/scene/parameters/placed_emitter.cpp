#include "core/scene/parameters/placed_emitter.h"

#include "core/base/math/trig.h"

namespace covey {

PlacedEmitter::PlacedEmitter(const Emitter& fields, const Attachment& attachment)
    : emitter(&fields),
      local(attachment.local),
      localBefore(attachment.localBefore.value_or(local)),
      scale(fields.space == ParticleSpace::World ? local.meanScale() : 1),
      axis(unitOr(fields.axis, worldUp)),
      direction(unitOr(fields.direction, worldUp)),
      cosHalfSpread(sinCosDegrees(fields.spread / 2).cos),
      isBallistic(fields.turbulence == 0 && !fields.converges && fields.collision == ParticleCollision::None &&
                  fields.radialAcceleration.isZero() && fields.tangentialAcceleration.isZero() &&
                  fields.orbitSpeed.isZero()) {}

}  // namespace covey
