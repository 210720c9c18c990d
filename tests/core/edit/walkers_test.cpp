#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/edit/handles/guides.h"
#include "core/edit/handles/link_guides.h"
#include "core/edit/new_entities.h"
#include "core/edit/scene_edits.h"
#include "core/edit/walkers/density_map.h"
#include "core/edit/walkers/floors.h"
#include "core/scene/scene_json.h"
#include "tests/support/near.h"
#include "tests/support/scenes.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// People on a square lattice around the origin, `side` of them each way.
EntityText latticeOfWalkers(const std::string& id, int side, float spacing, float floor = 0) {
    std::vector<std::string> points;
    points.reserve(std::size_t(side) * side);
    for (int point = 0; point < side * side; ++point) {
        const Vec2 at = (Vec2(glm::ivec2(point % side, point / side)) - float(side - 1) / 2) * spacing;
        points.push_back(fmt::format("[{}, {}, {}]", at.x, floor + 0.2F, at.y));
    }
    return {id, filled(R"("agent": {"radius": 0.2, "height": 1.75, "plane": "xz", "walks": true},
                          "spawner": {"shape": "points", "points": [%1]})",
                       fmt::to_string(fmt::join(points, ",")))};
}

DrawList firstPictureOf(const std::vector<EntityText>& entities) { return drawListOf(startOf(sceneOf(entities))); }

View viewToward(Vec3 point, Vec3 back) {
    const Vec3 front = glm::normalize(back);
    return {AffineTransform::facing(point + back, front, glm::normalize(across(worldUp, front))), {}, {800, 600}};
}

}  // namespace

TEST(WalkerScale, FollowsTheMostNumerousWalkers) {
    const EntityText giant{"giant", R"("agent": {"radius": 1, "height": 7, "plane": "xz", "walks": true})"};
    EXPECT_FALSE(WalkerScale::of(firstPictureOf({{"birds", R"("spawner": {})"}})));
    const WalkerScale large = WalkerScale::of(firstPictureOf({giant})).value_or(WalkerScale{});
    EXPECT_EQ(Vec3(large.wallHeight(), large.wallThickness(), large.doorWidth()), Vec3(10, 0.8F, 4));
    const WalkerScale usual =
        WalkerScale::of(firstPictureOf({giant, latticeOfWalkers("people", 2, 1)})).value_or(large);
    EXPECT_EQ(Vec3(usual.wallHeight(), usual.wallThickness(), usual.doorWidth()), Vec3(2.5F, 0.2F, 1));
    EXPECT_EQ((WalkerScale{1.75F, 0.5F}.doorWidth()), 1.5F);
}

TEST(WalkerScale, AModelIsAsTallAsItIsDrawn) {
    const DrawList guards = drawListOf(startOf(loadFile("resources/scenes/guards.covey.json")));
    EXPECT_NEAR(WalkerScale::of(guards).value_or(WalkerScale{0}).height, 1.8F, 0.5F);
}

TEST(WalkerScale, NewThingsTakeItAndStandOnTheFloor) {
    const NewSizes sizes = NewSizes::among(WalkerScale{});
    EXPECT_EQ(newObstacle({}, {1, 3, 2}, sizes).components()["transform"]["position"], json("[1, 3.5, 2]"));
    EXPECT_EQ(newVolume({}, {0, 0, 0}, sizes).components(),
              json(R"({"transform": {"position": [0, 1.25, 0]}, "volume": {"size": [3, 2.5, 3]}})"));
    for (const auto make : {newWalker, newPaintedCrowd}) {
        const LoadedScene scene = load(writeScene(withEntity({}, make({}, {0, 0, 0}, {1.2F, 0.25F}))));
        EXPECT_NEAR(WalkerScale::of(drawListOf(startOf(scene))).value_or(WalkerScale{}).height, 1.2F, 0.01F);
    }
}

TEST(Floors, AreTopsOrFeetAndAreSeenThroughWalls) {
    const DrawList list =
        firstPictureOf({{"stage", R"("transform": {"position": [0, 1, 0]}, "obstacle": {"size": [6, 2, 6]})"},
                        {"wall", R"("transform": {"position": [0, 3, 1]}, "obstacle": {"size": [6, 2, 0.2]})"}});
    const auto floorAt = [&](Vec3 point) {
        const View view = viewToward(point, {0, 10, 10});
        return floorUnder(list, {}, view, view.size / 2.F).value_or(Vec3(-1));
    };
    EXPECT_TRUE(isNear(floorAt({1, 2, 0}), {1, 2, 0}, 1e-3F));
    EXPECT_TRUE(isNear(floorAt({1, 1, 3}), {1, 0, 3}, 0.02F));
    EXPECT_EQ(floorAt({9, 0, 0}), Vec3(-1));
}

TEST(Floors, ADoorStandsOnItsLowestPointAndAWalkerOnItsFeet) {
    const EntityText leaf{"leaf", R"("obstacle": {"size": [1, 2, 0.1]})", R"("parent": "a")"};
    const EntityText hinge{"a", R"("transform": {"position": [0, 0.25, 0]}, "agent": {"plane": "xz"})"};
    EXPECT_EQ(baseHeightOf(sceneOf({hinge, leaf}).scene), -0.75F);
    EXPECT_FALSE(baseHeightOf(sceneOf({latticeOfWalkers("a", 1, 1), leaf}).scene));
    EXPECT_FALSE(baseHeightOf(sceneOf({hinge}).scene));
}

TEST(DensityMap, ALatticeHasItsDensityOnEachLevel) {
    const DrawList list =
        firstPictureOf({latticeOfWalkers("below", 24, 0.5F),
                        latticeOfWalkers("above", 12, 1, 3),
                        {"deck", R"("transform": {"position": [0, 2.9, 0]}, "obstacle": {"size": [20, 0.2, 20]})"},
                        {"birds", R"("spawner": {})"}});
    const DensityMap map = DensityMap::of(list, {});
    int inside = 0;
    for (const DensityMap::Cell& cell : map.cells) {
        if (std::max(std::abs(cell.corner.x), std::abs(cell.corner.y)) > 4) continue;
        ++inside;
        const bool isAbove = cell.heights[0] > 1;
        EXPECT_NEAR(cell.heights[3], isAbove ? 3 : 0, 1e-3F);
        // The lattice beats against the grid by up to 4.2%.
        EXPECT_NEAR(cell.densities[0], isAbove ? 1 : 4, 0.05F);
    }
    EXPECT_EQ(inside, 2 * 11 * 11);
    EXPECT_NEAR(map.highest, 4, 0.04F);
    EXPECT_NEAR(DensityMap::of(list, subtreesOf(list.scene(), {"below"})).highest, 1, 0.05F);
}

TEST(DensityMap, CostsNothingForTheGroundBetweenWalkers) {
    const DensityMap map = DensityMap::of(firstPictureOf({latticeOfWalkers("a", 2, 3000)}), {});
    EXPECT_EQ(map.cells.size(), 4 * 9);
    // Each stands on a node, which takes two thirds of it each way.
    EXPECT_NEAR(map.highest, 4.F / 9 / (0.75F * 0.75F), 1e-3F);
    EXPECT_TRUE(DensityMap::of(firstPictureOf({{"birds", R"("spawner": {})"}}), {}).cells.empty());
}

TEST(LinkGuides, EachKindRunsFromStartToEndAndIsPickedOnItsWay) {
    for (const float rise : {0.F, -3.F, 3.F}) {
        const Link link = linkBetween({1, 3, 0}, {4, 3 + rise, 0}, {});
        const DrawList list = drawListOf(startOf(load(writeScene(withEntity({}, newLink({}, {1, 3, 0}, link))))));
        const std::vector<Vec3> way = wayOver(list.entity(0)->link.value_or(Link{}), list.poses[0].place);
        EXPECT_TRUE(isNear(way.front(), {1, 3, 0}));
        EXPECT_TRUE(isNear(way.back(), {4, 3 + rise, 0}));
        // Halfway, a jump is at its peak, a drop has just begun to fall, and a ladder is at its top.
        const Vec3 halfway = way[way.size() / 2];
        EXPECT_TRUE(isNear(halfway, {2.5F, rise == 0 ? 3.6F : 3 + std::max(rise, rise / 36), 0}));
        const View view = viewToward(halfway, {0, 0, 10});
        EXPECT_TRUE(pickLink(list, {}, view, view.size / 2.F));
        EXPECT_FALSE(pickLink(list, {true}, view, view.size / 2.F));
        EXPECT_FALSE(pickLink(list, {}, view, view.size / 2.F - Vec2(0, 20)));
    }
}

TEST(LinkGuides, ArrowheadsShowTheDirectionsAndColorsShowRouteCosts) {
    const auto strokesOf = [](const std::string& components, LineStyle lineStyle) {
        DebugLines lines;
        drawGuides(firstPictureOf({{"a", components}}), {false}, viewToward({}, {10, 0, 0}), {}, lines);
        return std::ranges::count(lines.strokes(), lineStyle, &Stroke::lineStyle);
    };
    EXPECT_GT(strokesOf(R"("link": {})", LineStyle::Link), strokesOf(R"("link": {"oneWay": true})", LineStyle::Link));
    EXPECT_GT(strokesOf(R"("volume": {"barred": true})", LineStyle::Barred), 0);
    EXPECT_GT(strokesOf(R"("volume": {"cost": 3})", LineStyle::Costly), 0);
    EXPECT_EQ(strokesOf(R"("volume": {})", LineStyle::Costly), 0);
}

}  // namespace covey::test
