#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/near.h"
#include "tests/support/trial.h"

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

TEST(Bounds, RoundOnesHoldEveryModeInsideTheirCurve) {
    for (const auto& [shape, round] : {std::pair{"sphere", Vec3(1)}, {"cylinder", Vec3(1, 0, 1)}})
        for (const char* mode : {"turn", "bounce", "wrap", "clamp"}) {
            const LoadedScene scene = load(soloText(fmt::format(
                R"("agent": {{"radius": 0, "minSpeed": 5, "velocity": [3, 2, 4]}}, "bounds": {{"shape": "{}", "center": [1, 0, 2], "size": [30, 12, 20], "margin": 5, "mode": "{}"}})",
                shape, mode)));
            float furthest = 0;
            for (const MemberState& state : trailOf(scene, 1200)) {
                const Vec3 share = (state.position - Vec3(1, 0, 2)) / Vec3(15, 6, 10);
                furthest = std::max({furthest, glm::length(share * round), std::abs(share.y)});
            }
            EXPECT_GT(furthest, 0.6F) << shape << mode;
            EXPECT_LT(furthest, std::string_view(mode) == "turn" ? 0.999F : 1.00001F) << shape << mode;
        }
}

TEST(Bounds, ASphereReflectsAboutItsNormalAndWrapsToTheOppositePoint) {
    const auto after = [](const char* mode) {
        return trailOf(
            load(soloText(
                fmt::format(
                    R"("transform": {{"position": [0, 0, 4]}}, "agent": {{"radius": 0, "maxSpeed": 9, "velocity": [6, 0, 4]}},
            "bounds": {{"shape": "sphere", "size": [10, 10, 10], "mode": "{}"}})",
                    mode),
                R"({"tickRate": 1})")),
            1)[1];
    };
    EXPECT_TRUE(isNear(after("bounce").position, {3, 0, 4}));
    EXPECT_TRUE(isNear(after("bounce").velocity, Vec3(6, 0, 4) - Vec3(0.6F, 0, 0.8F) * (2 * 6.8F), 1e-4F));
    EXPECT_TRUE(isNear(after("wrap").position, {-3, 0, -4}));
}

TEST(Bounds, AFlatSphereHoldsAMemberWhereItMeetsTheWall) {
    for (const int height : {0, 2}) {
        const std::vector<MemberState> trail = trailOf(
            load(soloText(fmt::format(R"("transform": {{"position": [30, 0, 0]}}, "agent": {{"velocity": [0, 3, 0]}},
            "bounds": {{"shape": "sphere", "size": [100, {}, 100], "mode": "clamp"}})",
                                      height))),
            30);
        EXPECT_TRUE(isNear(trail.back().position, {30, 0.4F * float(height), 0}, 0.02F));
    }
}

TEST(Bounds, SolidBodiesPartAcrossAWrap) {
    const auto ballAt = [](const char* id, float x, float z) {
        return EntityText{id, filled(R"("transform": {"position": [%1, 0, %2]}, "agent": {"radius": 0.5, "solid": true},
                                        "bounds": {"size": [10, 10, 10], "mode": "wrap"})",
                                     x, z)};
    };
    for (const float z : {0.F, 4.9F}) {
        Trial trial(sceneOf({ballAt("a", 4.9F, z), ballAt("b", -4.9F, -z)}));
        trial.runTo(2);
        EXPECT_NEAR(glm::distance(trial.position("a"), trial.position("b") + Vec3(10, 0, z > 0 ? 10 : 0)), 1, 0.01)
            << z;
    }
    // Other bounds are another space.
    Trial apart(edited(sceneOf({ballAt("a", 4.9F, 0), ballAt("b", -4.9F, 0)}), "b.bounds.size", "[12, 10, 10]"));
    EXPECT_EQ(apart.runTo(2).position(), Vec3(4.9F, 0, 0));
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
