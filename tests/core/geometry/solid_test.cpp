#include "core/geometry/solid.h"

#include <gtest/gtest.h>

#include "core/base/random.h"

namespace covey::test {
namespace {

TEST(Solid, SightlinesAreBlockedExactlyWhereAMoveIs) {
    Random random(1, "solid", "test");
    int blocked = 0;
    for (int trial = 0; trial < 600; ++trial) {
        // Every other is on whole meters and along the axes, where moves graze faces and run beside them.
        const auto some = [&](float reach) {
            return trial % 2 == 0 ? random.inCube() * reach : glm::round(random.inCube() * reach);
        };
        SolidForm form;
        form.shape = std::array{SolidShape::Box, SolidShape::Sphere, SolidShape::Cylinder}.at(trial % 3);
        form.size = Vec3(2);
        const Solid solid = Solid::placed(form, AffineTransform::from({}, trial % 2 == 0 ? some(180) : Vec3(0),
                                                                      glm::abs(some(1)) + 1.F))
                                .value_or(Solid());
        const Vec3 from = some(3);
        const Solid::Sightlines sightlines(solid, from);
        for (int probe = 0; probe < 20; ++probe) {
            const Vec3 move = some(2) * 2.F;
            ASSERT_EQ(sightlines.isBlocked(move), solid.blocks(from, move)) << trial;
            blocked += solid.blocks(from, move) ? 1 : 0;
        }
    }
    EXPECT_GT(blocked, 300);
}

}  // namespace
}  // namespace covey::test
