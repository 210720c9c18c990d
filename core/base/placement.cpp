#include "core/base/placement.h"

#include "core/base/trig.h"

namespace covey {

Placement Placement::from(Vec3 position, Vec3 degrees, Vec3 scale) {
    const SinCos pitch = sinCosDegrees(degrees.x);
    const SinCos yaw = sinCosDegrees(degrees.y);
    const SinCos roll = sinCosDegrees(degrees.z);
    const Placement aboutX{{1, 0, 0}, {0, pitch.cos, pitch.sin}, {0, -pitch.sin, pitch.cos}};
    const Placement aboutY{{yaw.cos, 0, -yaw.sin}, {0, 1, 0}, {yaw.sin, 0, yaw.cos}};
    const Placement aboutZ{{roll.cos, roll.sin, 0}, {-roll.sin, roll.cos, 0}, {0, 0, 1}};
    const Placement turned = aboutY * aboutX * aboutZ;
    return {turned.x * scale.x, turned.y * scale.y, turned.z * scale.z, position};
}

Placement Placement::inverse() const {
    const float volume = glm::dot(x, glm::cross(y, z));
    const Vec3 a = glm::cross(y, z) / volume;
    const Vec3 b = glm::cross(z, x) / volume;
    const Vec3 c = glm::cross(x, y) / volume;
    Placement result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
    result.origin = -result.vector(origin);
    return result;
}

}  // namespace covey
