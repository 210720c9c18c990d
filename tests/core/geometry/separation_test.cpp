#include "core/geometry/separation.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <gtest/gtest.h>

#include "core/base/random.h"
#include "tests/support/near.h"

namespace covey::test {
namespace {

/// For a shape that is upright, and reaches `half` from the origin. A round one is as wide as it is deep.
float exactDistanceTo(SolidShape shape, Vec3 half, Vec3 point) {
    if (shape == SolidShape::Sphere) return std::max(glm::length(point) - half.x, 0.F);
    if (shape == SolidShape::Cylinder) point = {std::hypot(point.x, point.z), point.y, 0};
    return glm::length(glm::max(glm::abs(point) - half, Vec3(0)));
}

/// Over a lattice of points on the triangle.
template <class Distance>
float leastOver(const std::array<Vec3, 3>& corners, const Distance& distanceTo) {
    constexpr int steps = 40;
    float least = everywhere;
    for (int u = 0; u <= steps; ++u)
        for (int v = 0; u + v <= steps; ++v)
            least = std::min(least, distanceTo(corners[0] + (corners[1] - corners[0]) * (float(u) / steps) +
                                               (corners[2] - corners[0]) * (float(v) / steps)));
    return least;
}

template <class Shape, class Distance>
void expectSeparation(const std::array<Vec3, 3>& corners, const Shape& shape, const Distance& distanceTo) {
    const Separation gap = separationOf(corners, shape, 100).value_or(Separation{.distance = -1});
    const float sampled = leastOver(corners, distanceTo);
    EXPECT_LE(gap.distance, sampled + 1e-5F);
    EXPECT_GE(gap.distance, sampled - 0.05F);
    if (gap.distance == 0) return;
    const Vec3 nearest = corners[0] * gap.weights[0] + corners[1] * gap.weights[1] + corners[2] * gap.weights[2];
    EXPECT_NEAR(distanceTo(nearest), gap.distance, 1e-3);
    EXPECT_NEAR(distanceTo(nearest + gap.normal), gap.distance + 1, 5e-3);
    EXPECT_FALSE(separationOf(corners, shape, gap.distance * 0.99F));
}

}  // namespace

TEST(Separation, AgreesWithSamplingForEveryShape) {
    Random random(5, "separation", "shapes");
    for (int round = 0; round < 160; ++round) {
        SCOPED_TRACE(round);
        const Vec3 middle = random.inCube();
        const std::array corners{middle + random.inBall(), middle + random.inBall(), middle + random.inBall()};
        const auto shape = SolidShape(round % 4);
        if (shape == SolidShape::Mesh) {
            const Triangle other{random.inCube(), random.inCube(), random.inCube()};
            expectSeparation(corners, other, [&](Vec3 point) { return glm::distance(other.nearestTo(point), point); });
            continue;
        }
        Vec3 half(random.between(0.001F, 0.6F));
        if (shape != SolidShape::Sphere) half.y = random.between(0.001F, 3);
        expectSeparation(corners, ConvexSolid::of({shape, half * 2.F}, {}),
                         [&](Vec3 point) { return exactDistanceTo(shape, half, point); });
    }
}

TEST(Separation, IsExactWhereFacesAreParallel) {
    const std::array<Vec3, 3> corners{{{-9, 2, -9}, {9, 2, -9}, {0, 2, 9}}};
    const Separation gap = separationOf(corners, ConvexSolid::of({}, {}), 5).value_or(Separation{});
    EXPECT_FLOAT_EQ(gap.distance, 1.5);
    EXPECT_TRUE(isNear(gap.normal, worldUp));
}

}  // namespace covey::test
