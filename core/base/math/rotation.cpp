#include "core/base/math/rotation.h"

#include <glm/gtc/quaternion.hpp>

namespace covey {

glm::vec4 quaternionOf(const AffineTransform& rigid) {
    const glm::quat turn = glm::normalize(glm::quat_cast(glm::mat3(rigid.x, rigid.y, rigid.z)));
    return canonicalRotation({turn.x, turn.y, turn.z, turn.w});
}

}  // namespace covey
