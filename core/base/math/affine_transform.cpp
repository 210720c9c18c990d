#include "core/base/math/affine_transform.h"

#include "core/base/math/trig.h"

namespace covey {

AffineTransform AffineTransform::from(Vec3 position, Vec3 degrees, Vec3 scale) {
    const SinCos pitch = sinCosDegrees(degrees.x);
    const SinCos yaw = sinCosDegrees(degrees.y);
    const SinCos roll = sinCosDegrees(degrees.z);
    const AffineTransform aboutX{{1, 0, 0}, {0, pitch.cos, pitch.sin}, {0, -pitch.sin, pitch.cos}};
    const AffineTransform aboutY{{yaw.cos, 0, -yaw.sin}, {0, 1, 0}, {yaw.sin, 0, yaw.cos}};
    const AffineTransform aboutZ{{roll.cos, roll.sin, 0}, {-roll.sin, roll.cos, 0}, {0, 0, 1}};
    const AffineTransform turned = aboutY * aboutX * aboutZ;
    return {turned.x * scale.x, turned.y * scale.y, turned.z * scale.z, position};
}

AffineTransform AffineTransform::inverse() const {
    const float volume = glm::dot(x, glm::cross(y, z));
    const Vec3 a = glm::cross(y, z) / volume;
    const Vec3 b = glm::cross(z, x) / volume;
    const Vec3 c = glm::cross(x, y) / volume;
    AffineTransform result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
    result.origin = -result.vector(origin);
    return result;
}

}  // namespace covey
