// A few rows of docs/measurements.md on one seed, so that a change which spoils them is seen at once. `packaging/dev
// crowds` has them all.

#include "core/sim/frame.h"
#include "tests/sim/walkers/sets.h"

namespace covey::test {
namespace {

/// The preset's people with other start points, among these entities, on their way to "goal".
Trial pedestriansAmong(const std::vector<EntityText>& entities, const std::string& spawner, Vec3 start = Vec3(0)) {
    LoadedScene scene = loadFile("resources/presets/pedestrians.covey.json");
    for (const Entity& entity : sceneOf(entities).scene.entities) scene.scene.entities.push_back(entity);
    scene = edited(scene, "people.behavior.goals.go.target", R"("goal")");
    return Trial(edited(edited(scene, "people.spawner", spawner), "people.transform.position", jsonOf(start)));
}

double meanSpeedOf(const Trial& trial) {
    double sum = 0;
    for (const MemberState& member : trial.members("people")) sum += member.velocity.x;
    return sum / double(trial.world().agentCount());
}

TEST(Pedestrians, WalkFreelyAtTheMeasuredSpeed) {
    Trial trial = pedestriansAmong({markAt({1e5, 0, 0})}, R"({"count": 400, "size": [400, 0, 400]})");
    EXPECT_NEAR(meanSpeedOf(trial.runTo(300)), 1.34, 0.1);
}

TEST(Pedestrians, SlowDownAsWeidmannFound) {
    for (const auto& [density, speed] : {std::pair(1, 1.06), {2, 0.61}, {4, 0.16}}) {
        Trial trial = pedestriansAmong({markAt({500, 0, 0}), blockAt("left", {0, 1, -2.1}, {2000, 2, 0.2}),
                                        blockAt("right", {0, 1, 2.1}, {2000, 2, 0.2})},
                                       filled(R"({"count": %1, "size": [20, 0, 3.6]})", 80 * density));
        ASSERT_FALSE(
            trial.runner().apply(command::SetField{"people.bounds", json(R"({"size": [20, 9, 99], "mode": "wrap"})")}));
        double sum = 0;
        for (int second = 15; second < 25; ++second) sum += meanSpeedOf(trial.runTo(std::int64_t{60} * second));
        EXPECT_NEAR(sum / 10, speed, 0.2) << density;
    }
}

TEST(Pedestrians, FlowThroughDoorsAsSeyfriedFound) {
    for (const float width : {0.8F, 2.F}) {
        Trial trial = pedestriansAmong(roomWith({{0, width}}, {markAt({40, 0, 0})}),
                                       R"({"count": 120, "size": [8, 0, 8]})", {-5, 0, 0});
        const auto secondsUntil = [&](int count) {
            const auto isOut = [](const MemberState& member) { return member.position.x > 0; };
            while (std::ranges::count_if(trial.members("people"), isOut) < count && trial.tick() < 7200)
                trial.runTo(trial.tick() + 6);
            return trial.world().time();
        };
        const double first = secondsUntil(12);
        EXPECT_NEAR(96 / (secondsUntil(108) - first) / width, 1.85, 0.45) << width;
    }
}

TEST(Station, EmptiesEachTrainAndNobodyIsLeftOnTheTrack) {
    Trial trial(loadFile("resources/scenes/station.covey.json"));
    for (int second = 1; second <= 100; ++second)
        for (const char* id : {"passengers", "travelers-1", "travelers-2", "travelers-3"})
            for (const MemberState& member : trial.runTo(std::int64_t{60} * second).members(id))
                ASSERT_GT(member.position.y, 1.19F) << id << second;
    EXPECT_THAT(trial.ticksOf("passengers.0 spawn"), testing::SizeIs(1));
    EXPECT_THAT(trial.ticksOf("unreachable"), testing::IsEmpty());
    EXPECT_GT(trial.ticksOf("despawn").size(), 130);
    EXPECT_GT(trial.ticksOf("enter board").size(), 15);
}

TEST(DoorPreset, SlidesIntoItsWallForAVisitorAndShutsAgain) {
    Trial trial(loadFile("resources/presets/door.covey.json"));
    const auto leaf = [&] { return Frame(trial.world()).placeOf(trial.world().scene().find("door-leaf").value_or(0)); };
    float widest = 0;
    EXPECT_EQ(answerOf(trial, 15, [&] { widest = std::max(widest, leaf().origin.x); }), "arrived");
    EXPECT_THAT(trial.ticksOf("visitor.0 contact door-leaf"), testing::IsEmpty());
    EXPECT_GT(widest, 1.15F);
    trial.runTo(900);
    EXPECT_EQ(leaf().origin.x, 0);
}

}  // namespace
}  // namespace covey::test
