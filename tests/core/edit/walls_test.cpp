#include <gmock/gmock.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/edit/walkers/doorways.h"
#include "core/edit/walkers/walls.h"
#include "core/geometry/solid.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_json.h"
#include "tests/support/near.h"
#include "tests/support/scenes.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

bool isWalledAt(const LoadedScene& scene, Vec3 point) {
    return std::ranges::any_of(scene.resolved->entities, [&](const ResolvedEntity& entity) {
        const std::optional<Obstacle>& obstacle = entity->obstacle;
        const std::optional<Solid> solid = obstacle ? Solid::placed(*obstacle, entity.start) : std::nullopt;
        return solid && solid->contains(point);
    });
}

LoadedScene withLayout(const Scene& scene, Vec3 from, Vec3 to, bool isOneWall = false) {
    return load(writeScene(withWalls(scene, WallLayout::between(from, to, isOneWall, {}))));
}

/// As seen from a little above, and `back` from the point.
std::optional<WallSpot> wallSpotAt(const LoadedScene& scene, Vec3 point, Vec3 back) {
    const Vec3 front = glm::normalize(back + worldUp * 0.1F);
    const View view{AffineTransform::facing(point + front, front, glm::normalize(across(worldUp, front)))};
    return WallSpot::under(drawListOf(startOf(scene)), {}, view, view.size / 2.F);
}

LoadedScene withCut(const LoadedScene& scene, Vec3 from, Vec3 to, Vec3 back = modelFront, float snap = 0) {
    const std::optional<WallSpot> spot = wallSpotAt(scene, from, back);
    if (!spot) throw std::runtime_error("There is no wall there.");
    const Doorway doorway = spot->doorwayTo(to, snap);
    const std::vector<std::string> walls = wallsAcross(drawListOf(startOf(scene)), {}, *spot, doorway);
    return load(writeScene(*withDoorway(scene.scene, *scene.resolved, walls, doorway)));
}

}  // namespace

TEST(Walls, ARoomIsClosedAllRoundAndEmptyInside) {
    const LoadedScene room = withLayout({}, {4, 3, 1}, {-2, 3, 5});
    ASSERT_EQ(room.scene.entities.size(), 5);
    EXPECT_EQ(room.scene.entities[4].parent(), room.scene.entities[0].id());
    for (int column = -30; column < 50; ++column) {
        for (int row = 0; row < 60; ++row) {
            const Vec3 point{0.1F * float(column) + 0.05F, 4, 0.1F * float(row) + 0.05F};
            const float outside = std::max(std::abs(point.x - 1) - 3, std::abs(point.z - 3) - 2);
            ASSERT_EQ(isWalledAt(room, point), std::abs(outside) < 0.1F) << point.x << ", " << point.z;
        }
    }
    for (const float height : {2.99F, 3.01F, 5.49F, 5.51F})
        EXPECT_EQ(isWalledAt(room, {4, height, 2}), height > 3 && height < 5.5F);
}

TEST(Walls, ANarrowDragGivesOneSquareWallAndShiftOneAtAnyAngle) {
    const LoadedScene square = withLayout({}, {0, 0, 0}, {0.4F, 0, 5});
    ASSERT_EQ(square.scene.entities.size(), 1);
    EXPECT_TRUE(isWalledAt(square, {0, 1, 5}));
    const LoadedScene slanted = withLayout({}, {0, 0, 0}, {-3, 0, 4}, true);
    ASSERT_EQ(slanted.scene.entities.size(), 1);
    EXPECT_EQ(slanted.scene.entities[0].components()["obstacle"]["size"], json("[5.2, 2.5, 0.2]"));
    EXPECT_TRUE(isWalledAt(slanted, {-3, 1, 4}));
    EXPECT_TRUE(WallLayout::between({0, 0, 0}, {0.1F, 0, 0}, false, {}).walls.empty());
}

TEST(Doorways, AClickCutsADoorAndThePiecesKeepTheWallsLooks) {
    const LoadedScene cut = withCut(sceneOf({{"w", R"("transform": {"position": [0, 1.25, 0]},
        "obstacle": {"size": [8, 2.5, 0.2], "color": "#aa5533"})",
                                              R"("tags": ["brick"])"}}),
                                    {1, 1, 0.1F}, {1, 1, 0.1F});
    ASSERT_EQ(cut.scene.entities.size(), 2);
    EXPECT_EQ(*fieldValue(cut.scene, "w.obstacle.size"), json("[4.5, 2.5, 0.2]"));
    const Entity& other = cut.scene.entities[1];
    EXPECT_EQ(other.json()["tags"], json(R"(["brick"])"));
    EXPECT_EQ(other.components(), json(R"({"transform": {"position": [2.75, 1.25, 0]},
        "obstacle": {"size": [2.5, 2.5, 0.2], "color": "#aa5533"}})"));
}

TEST(Doorways, ADragCutsItsLengthFromAWallThatIsTurnedScaledAndParented) {
    // It lies on its side in its own space, and is 12 m long, 6 m high and 0.4 m thick in the world.
    const LoadedScene before = sceneOf(
        {{"g", R"("transform": {"position": [5, 0, 1], "rotation": [0, 30, 0], "scale": [2, 2, 2]})"},
         {"w",
          R"("transform": {"position": [0, 1.5, 0], "rotation": [90, 0, 0], "scale": [6, 0.2, 3]}, "obstacle": {})",
          R"("parent": "g")"}});
    const AffineTransform space = AffineTransform::from({5, 0, 1}, {0, 30, 0}, Vec3(1));
    const LoadedScene cut = withCut(before, space.point({2, 1, 0.2F}), space.point({-1, 1, 0.2F}), space.z);
    EXPECT_EQ(cut.scene.entities.size(), 4);
    for (const float x : {-6.02F, -5.98F, -1.02F, -0.98F, 1.98F, 2.02F, 5.98F, 6.02F})
        for (const float y : {0.02F, 2.08F, 2.12F, 5.98F})
            EXPECT_EQ(isWalledAt(cut, space.point({x, y, 0.19F})), std::abs(x) < 6 && (x < -1 || x > 2 || y > 2.1F))
                << x << ", " << y;
}

TEST(Doorways, OneGoesThroughBothWallsOfASharedSideAndKeepsOutOfTheCorner) {
    const LoadedScene rooms = withLayout(withLayout({}, {0, 0, 0}, {4, 0, 4}).scene, {0, 0, 4}, {4, 0, 8});
    const LoadedScene cut = withCut(rooms, {0.2F, 1, 4.1F}, {0.2F, 1, 4.1F});
    for (const float x : {0.05F, 0.15F, 1.05F, 1.15F}) EXPECT_EQ(isWalledAt(cut, {x, 1, 4}), x < 0.1F || x > 1.1F) << x;
    EXPECT_TRUE(isWalledAt(cut, {0, 1, 3.8F}));
}

TEST(Doorways, OnAnUpperStoreyTheWallBelowStays) {
    const LoadedScene before =
        sceneOf({{"w", R"("transform": {"position": [0, 2.75, 0]}, "obstacle": {"size": [8, 5.5, 0.2]})"},
                 {"floor", R"("transform": {"position": [0, 2.9, 2]}, "obstacle": {"size": [8, 0.2, 4]})"}});
    const LoadedScene cut = withCut(before, {1.1F, 4, 0.1F}, {1.1F, 4, 0.1F}, modelFront, 0.5F);
    EXPECT_TRUE(isWalledAt(cut, {1, 2.95F, -0.05F}));
    EXPECT_FALSE(isWalledAt(cut, {0.55F, 3.05F, -0.05F}));
    EXPECT_TRUE(isWalledAt(cut, {1.55F, 3.05F, -0.05F}));
}

TEST(Doorways, WhatHangsOnAWallStaysWhereItIs) {
    const LoadedScene before =
        sceneOf({{"w", R"("transform": {"position": [0, 1.25, 0]}, "obstacle": {"size": [8, 2.5, 0.2]})"},
                 {"lamp", R"("transform": {"position": [3, 1, 0]}, "light": {})", R"("parent": "w")"}});
    const LoadedScene cut = withCut(before, {0, 1, 0.1F}, {0, 1, 0.1F});
    EXPECT_TRUE(isNear(cut.resolved->entities.at(cut.resolved->find("lamp").value_or(-1)).start.origin, {3, 2.25F, 0}));
    for (const float x : {-3.9F, -0.4F, 0.4F, 3.9F}) EXPECT_EQ(isWalledAt(cut, {x, 1, 0}), std::abs(x) > 0.5F);
}

TEST(Doorways, AWallWithKeysOnItsColorTakesOneAndItsPiecesKeepTheKeys) {
    for (const std::string more : {"", R"(, "light": {})"}) {
        const LoadedScene before =
            sceneOf({{"w", R"("transform": {"position": [0, 1.25, 0]}, "obstacle": {"size": [8, 2.5, 0.2]},
            "animation": {"tracks": [{"field": "obstacle.color", "keys": [[0, "#ff0000"], [1, "#0000ff"]]}]})" +
                               more}});
        const LoadedScene cut = withCut(before, {0, 1, 0.1F}, {0, 1, 0.1F});
        EXPECT_FALSE(isWalledAt(cut, {0, 1, 0}));
        EXPECT_EQ(describe(resolve(cut.scene).problems()), "");
        for (const ResolvedEntity& entity : cut.resolved->entities)
            EXPECT_EQ(entity->animation.value_or(Animation{}).tracks.size(), entity->obstacle ? 1 : 0) << entity.id;
        EXPECT_TRUE(doorwayAround(drawListOf(startOf(cut)), {}, {0.2F, 0, 0}));
    }
}

TEST(Doorways, NoneIsOfferedInFloorsRampsPostsOrWhatMoves) {
    const auto offers = [](const std::string& components) {
        return wallSpotAt(load(soloText(components)), {0, 0, 0}, modelFront).has_value();
    };
    EXPECT_TRUE(offers(R"("obstacle": {"size": [8, 5, 0.2]})"));
    EXPECT_FALSE(offers(R"("obstacle": {"size": [8, 0.2, 1]})"));
    EXPECT_FALSE(offers(R"("obstacle": {"size": [0.5, 5, 0.5]})"));
    EXPECT_FALSE(offers(R"("obstacle": {"size": [8, 5, 0.2]}, "transform": {"rotation": [20, 0, 0]})"));
    EXPECT_FALSE(offers(R"("obstacle": {"size": [8, 5, 0.2]}, "agent": {})"));
    EXPECT_FALSE(offers(R"("obstacle": {"size": [8, 5, 0.2]},
        "animation": {"tracks": [{"field": "obstacle.size", "keys": [[0, [8, 5, 0.2]], [1, [4, 5, 0.2]]]}]})"));
}

}  // namespace covey::test
