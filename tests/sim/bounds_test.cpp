#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/near.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

/// One tick of a second, toward the wall at x = 3.
MemberState afterATick(std::string_view mode) {
    return trailOf(load(soloText(fmt::format(R"("agent": {{"radius": 0.5, "velocity": [4, 1, 0]}},
        "bounds": {{"center": [1, 0, 0], "size": [4, 4, 4], "mode": "{}"}})",
                                             mode),
                                 R"({"tickRate": 1})")),
                   1)[1];
}

}  // namespace

TEST(Bounds, BounceKeepsTheSphereInsideAndTurnsOneAxis) {
    EXPECT_EQ(afterATick("bounce"), (MemberState{{2.5, 1, 0}, {-4, 1, 0}}));
}

TEST(Bounds, WrapJumpsToTheFarSide) { EXPECT_EQ(afterATick("wrap"), (MemberState{{0, 1, 0}, {4, 1, 0}})); }

TEST(Bounds, ClampHoldsTheCenter) { EXPECT_EQ(afterATick("clamp"), (MemberState{{3, 1, 0}, {4, 1, 0}})); }

TEST(Bounds, TurnSwingsEvenAHeadOnAgentRoundBeforeTheWall) {
    for (const char* blend : {"sum", "direction"}) {
        const std::vector<MemberState> trail = trailOf(
            load(soloText(fmt::format(
                R"("agent": {{"minSpeed": 5, "velocity": [5, 0, 0]}}, "behavior": {{"blend": "{}"}}, "bounds": {{"size": [20, 60, 60], "margin": 5}})",
                blend))),
            300);
        float furthest = 0;
        for (const MemberState& state : trail) furthest = std::max(furthest, state.position.x);
        EXPECT_GT(furthest, 5) << blend;
        EXPECT_LT(furthest, 10) << blend;
        EXPECT_LT(trail.back().velocity.x, 0.01F) << blend;
    }
}

TEST(Bounds, IgnoreTheAxisThatAPlaneHolds) {
    const LoadedScene scene = load(soloText(
        R"("transform": {"position": [0, 9, 0]}, "agent": {"plane": "xz", "velocity": [1, 1, 0]}, "bounds": {"size": [8, 1, 8]})"));
    for (const MemberState& state : trailOf(scene, 300)) ASSERT_EQ(state.position.y, 9);
}

TEST(Bounds, AreCenteredRelativeToTheParent) {
    const LoadedScene scene = load(sceneText(R"({"id": "p", "components": {"transform": {"position": [100, 0, 0]}}},
        {"id": "a", "parent": "p", "components": {"transform": {"position": [50, 0, 0]}, "agent": {}, "bounds": {"center": [1, 0, 0], "size": [2, 2, 2], "mode": "clamp"}}})"));
    EXPECT_TRUE(isNear(trailOf(scene, 1)[1].position, {102, 0, 0}));
}

}  // namespace covey::test
