#include "core/base/random.h"

#include <algorithm>

#include "core/base/hash.h"

namespace covey {

Random::Random(std::uint64_t seed, std::string_view entityId, std::string_view purpose)
    : state_(Hash().add(seed).addText(entityId).addText(purpose).value()) {}

Vec3 Random::inBall(Vec3 axes) {
    // Rejection needs no trigonometry.
    while (true) {
        const Vec3 point = inCube() * axes;
        const float squared = lengthSquared(point);
        if (squared <= 1 && squared > 1e-8F) return point;
    }
}

Vec3 Random::direction(Vec3 axes) { return glm::normalize(inBall(axes)); }

Vec3 Random::inCone(float cosHalfAngle) {
    const float z = between(1, cosHalfAngle);
    return direction({1, 1, 0}) * std::sqrt(std::max(0.F, 1 - z * z)) + modelFront * z;
}

}  // namespace covey
