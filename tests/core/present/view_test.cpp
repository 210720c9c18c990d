#include <gtest/gtest.h>

#include "core/present/view/extent.h"
#include "core/present/view/orbit.h"
#include "core/present/view/picking.h"
#include "core/sim/frame.h"
#include "tests/support/near.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

constexpr Vec2 size{800, 600};

Vec2 pixelOf(const View& view, Vec3 point) { return view.project(point).value_or(Vec2(-1e6)); }

}  // namespace

TEST(View, TheRayThroughAPointsPixelMeetsIt) {
    for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
        const View view = Orbit{.lens = {projection}}.view(size);
        const Vec3 point{3, 2, -4};
        EXPECT_TRUE(isNear(view.rayAt(pixelOf(view, point)).meet(point, worldUp).value_or(Vec3(0)), point, 1e-3F));
        EXPECT_FALSE(view.project(view.eye.origin + view.eye.z));
    }
}

TEST(Orbit, PanningKeepsTheTargetUnderThePointer) {
    Orbit orbit;
    const Vec3 grabbed = orbit.target;
    orbit.pan({30, -20}, size);
    EXPECT_LT(glm::distance(pixelOf(orbit.view(size), grabbed), Vec2(430, 280)), 0.01F);
}

TEST(Orbit, TakesOverFromAViewWithoutAJump) {
    const View view = Orbit{{1, 2, 3}, -130, 40, 7}.view(size);
    const View taken = Orbit::from(view, 20).view(size);
    EXPECT_TRUE(isNear(taken.eye.origin, view.eye.origin, 1e-4F));
    EXPECT_TRUE(isNear(taken.eye.z, view.eye.z));
}

TEST(Orbit, FramesEveryAgentAndFillsThePicture) {
    const World world = run(loadFile("resources/scenes/first-flock.covey.json"), 0);
    Extent extent;
    addToExtent(drawListOf(world), world.scene().find("birds").value_or(0), extent);
    Orbit orbit;
    orbit.frame(extent, size);
    float reach = 0;
    for (const MemberState& member : membersOf(world, "birds"))
        reach = std::max(reach, std::abs(pixelOf(orbit.view(size), member.position).y - 300));
    EXPECT_LT(reach, 300);
    EXPECT_GT(reach, 120);
}

TEST(Picking, FindsTheFrontAgentAPathAndAMarker) {
    const World world = run(load(sceneText(R"(
        {"id": "a", "components": {"spawner": {"shape": "points", "points": [[0, 0, -5], [0, 0, 0], [3, 0, 0]]}}},
        {"id": "b", "components": {"path": {"points": [[-5, 3, 0], [5, 3, 0]]}}},
        {"id": "c", "components": {"transform": {"position": [0, -3, 0]}}})")),
                            0);
    const View view = Orbit{Vec3(0), 0, 0, 20}.view(size);
    const auto picked = [&](Vec3 point) {
        return pick(drawListOf(world), {}, view, pixelOf(view, point)).value_or(Pick{99});
    };
    EXPECT_EQ(picked({0, 0, 0}).member, 1);
    EXPECT_EQ(picked({3.3F, 0, 0}).member, 2);
    EXPECT_EQ(picked({2, 3.1F, 0}).entity, 1);
    EXPECT_EQ(picked({0, -3, 0}).entity, 2);
    EXPECT_EQ(picked({-3, 0, 0}).entity, 99);
}

}  // namespace covey::test
