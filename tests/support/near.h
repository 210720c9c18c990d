#pragma once

#include <gtest/gtest.h>

#include "core/base/math/vec.h"

namespace covey::test {

inline testing::AssertionResult isNear(Vec3 actual, Vec3 expected, float tolerance = 1e-5F) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "(" << actual.x << ", " << actual.y << ", " << actual.z << ") is not within "
                                       << tolerance << " of (" << expected.x << ", " << expected.y << ", " << expected.z
                                       << ")";
}

}  // namespace covey::test
