#include "core/edit/layer_edits.h"
#include "core/scene/field_access.h"
#include "tests/sim/directing/shots.h"

namespace covey::test {
namespace {

using testing::HasSubstr;

/// Three that go along +Z at 2 m/s, from x = 0, 5 and 10.
LoadedScene cruisers(const std::string& layers, const std::string& beside = "") {
    return sceneOf(
        {{"a",
          filled(
              R"("spawner": {"shape": "points", "count": 3, "points": [[0, 3, 0], [5, 3, 0], [10, 3, 0]], "speed": 0},
        "agent": {"velocity": [0, 0, 2]}, "appearance": {"shape": "bird"}, "layers": {"layers": [%1]})",
              layers)},
         {"b", beside}},
        R"({"duration": 5})");
}

Instance shownAt(const LoadedScene& scene, std::int64_t tick, std::uint32_t index) {
    const DrawList list = drawListOf(run(scene, tick));
    return *inOrderOfIndexes(*list.membersOf(0)).at(index);
}

TEST(Layering, AnOffsetEasesInAndOutAndFacingFollows) {
    const LoadedScene scene =
        cruisers(R"({"id": "up", "members": [1], "offset": [0, 2, 0], "from": 1, "to": 4, "ease": 1})");
    for (const auto& [tick, lift] : {std::pair{60, 0.F}, {75, 0.3125F}, {90, 1.F}, {150, 2.F}, {210, 1.F}, {240, 0.F}})
        EXPECT_TRUE(isNear(shownAt(scene, tick, 1).pose.origin, {5, 3 + lift, float(tick) / 30}, 1e-3F)) << tick;
    // A smooth step is half as steep again as a straight line, at its middle.
    EXPECT_TRUE(isNear(shownAt(scene, 90, 1).velocity, {0, 3, 2}, 1e-3F));
    EXPECT_TRUE(isNear(shownAt(scene, 90, 1).pose.z, glm::normalize(Vec3(0, 3, 2)), 1e-3F));
    EXPECT_TRUE(isNear(shownAt(scene, 150, 1).pose.z, {0, 0, 1}, 1e-3F));
}

TEST(Layering, LayersAddUpAndAMutedOneDoesNothing) {
    const LoadedScene scene = cruisers(
        R"({"id": "x", "members": [0, 2], "offset": [1, 0, 0], "scale": 2}, {"id": "y", "members": [2], "delay": 0.51, "scale": 1.5},
        {"id": "z", "members": [2], "offset": [0, 9, 0], "hide": true, "muted": true})");
    EXPECT_TRUE(isNear(shownAt(scene, 120, 2).pose.origin, {11, 3, 2.98F}, 1e-3F));
    EXPECT_FLOAT_EQ(shownAt(scene, 120, 2).size, 3);
    EXPECT_TRUE(shownAt(scene, 120, 2).isVisible);
    EXPECT_FLOAT_EQ(shownAt(scene, 120, 1).size, 1);
}

TEST(Layering, ADelayFromBeforeTheRunKeepsItsMemberMoving) {
    const Instance early = shownAt(cruisers(R"({"id": "late", "members": [0], "delay": 2})"), 30, 0);
    EXPECT_TRUE(isNear(early.pose.origin, {0, 3, -3}, 1e-3F));
    EXPECT_TRUE(isNear(early.velocity, {0, 0, 2}));
}

TEST(Layering, ADelayFromBeforeTheRunDoesNotBringAClimberOutOfTheGround) {
    const LoadedScene scene =
        sceneOf({{"a", R"("transform": {"position": [0, 2, 0]}, "agent": {"velocity": [3, 4, 0], "radius": 0.5},
        "layers": {"layers": [{"id": "late", "members": [0], "delay": 2}]})"}});
    EXPECT_TRUE(isNear(shownAt(scene, 30, 0).pose.origin, {-4.5, 0.5, 0}, 1e-3F));
}

TEST(Layering, AHiddenMemberLeavesTheRowsForItsTime) {
    EXPECT_EQ(csvOf(cruisers(R"({"id": "h", "members": [1], "hide": true})"), ",a,1,").size(), 0);
    EXPECT_EQ(csvOf(cruisers(R"({"id": "h", "members": [1], "hide": true, "from": 2})"), ",a,1,").size(), 120);
}

TEST(Layering, NoOtherMemberChangesByABitWhetherTheTakeIsLockedOrNot) {
    const ModelFolder folder;
    const std::string path = folder.write("take.covey-cache", "");
    const LoadedScene free =
        sceneOf({{"a", birdsOf(12)},
                 {"hawk", R"("agent": {}, "behavior": {"goals": [{"id": "g", "type": "seek", "target": "a"}]})"}},
                R"({"duration": 2, "preRoll": 1})");
    writeCacheOf(free, path);
    const auto layered = [](const LoadedScene& scene) {
        return edited(
            scene, "a.layers",
            R"({"layers": [{"id": "l", "members": [0, 1], "offset": [0, 2, 0], "delay": 0.5, "from": 0.5, "ease": 1},
            {"id": "h", "members": [2], "hide": true}]})");
    };
    for (const char* untouched : {",a,3,", ",a,11,", ",hawk,"}) {
        EXPECT_TRUE(areSameRows(csvOf(layered(free), untouched), csvOf(free, untouched)));
        EXPECT_TRUE(areSameRows(csvOf(layered(lockedTo(free, "a", path)), untouched), csvOf(free, untouched)));
    }
    for (const std::int64_t tick : {20, 61, 120})
        EXPECT_TRUE(isNear(shownAt(layered(lockedTo(free, "a", path)), tick, 1).pose.origin,
                           shownAt(layered(free), tick, 1).pose.origin));
}

TEST(Layering, WarnsOfAMemberThatItPushesIntoAnObstacle) {
    const std::string roof = R"("transform": {"position": [5, 6, 6]}, "obstacle": {"size": [2, 1, 2]})";
    EXPECT_THAT(
        describe(run(cruisers(R"({"id": "up", "members": [0, 1], "offset": [0, 3, 0]})", roof), 300).problems()),
        HasSubstr(R"(a.layers.layers.up: it pushes member 1 into "b" at 2.)"));
    EXPECT_EQ(describe(run(cruisers(R"({"id": "up", "members": [0, 1], "offset": [0, 1, 0]})", roof), 300).problems()),
              "");
}

TEST(Layering, ADragChangesTheLayerOfJustThoseMembersOrAddsOne) {
    Scene scene = cruisers(R"({"id": "layer", "members": [2, 0], "offset": [1, 0, 0]})").scene;
    scene = *withMembersChanged(scene, "a", std::array{0U, 2U}, {.offset = {0, 2, 0}}, 0);
    scene = *withMembersChanged(scene, "a", std::array{0U}, {.factors = {1, 0.5F, 1}}, 0);
    EXPECT_EQ(*fieldValue(scene, "a.layers.layers.layer.offset"), json("[1, 2, 0]"));
    EXPECT_EQ(*fieldValue(scene, "a.layers.layers.layer2"), json(R"({"id": "layer2", "members": [0], "scale": 0.5})"));
}

}  // namespace
}  // namespace covey::test
