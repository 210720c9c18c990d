#include "core/present/flock_measures.h"

#include <gmock/gmock.h>

#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

FlockMeasures measuresOf(int count, std::string_view plane) {
    const World world = startOf(load(soloText(filled(R"("transform": {"position": [50, 0, 0]},
        "spawner": {"count": %1, "size": [20, %3, 20], "speed": 3}, "agent": {"plane": "%2"})",
                                                     count, plane, plane == "xz" ? 0 : 20))));
    return {Frame(world), std::array{EntityIndex(0)}};
}

TEST(FlockMeasures, AreThoseOfAnEvenlyFilledBox) {
    for (const int count : {400, 20'000}) {
        const FlockMeasures cloud = measuresOf(count, "none");
        EXPECT_EQ(cloud.count, count);
        EXPECT_TRUE(isNear(cloud.center, {50, 0, 0}, 1));
        EXPECT_NEAR(cloud.speed, 3, 1e-3);
        // Those at the faces have fewer neighbors.
        EXPECT_NEAR(cloud.density / (count / 8000.0), 0.85, 0.15);
        EXPECT_NEAR(measuresOf(count, "xz").density / (count / 400.0), 0.95, 0.15);
    }
    EXPECT_EQ(measuresOf(2, "none").density, 0);
}

}  // namespace
}  // namespace covey::test
