#include <gmock/gmock.h>

#include "core/scene/scene_json.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

constexpr int rankLength = 60;

/// A rank a meter apart along X that goes along +Z, with an `align` too weak to turn anyone. The first alone is in
/// range of a threat, which sends it toward -X.
std::string rankWith(const std::string& locomotion, const std::string& neighbors, int first = 0,
                     int count = rankLength) {
    std::string points;
    for (int at = first; at < first + count; ++at) points += filled("%1[%2, 0, 0]", at == first ? "" : ", ", at);
    return filled(
        R"("spawner": {"shape": "points", "points": [%1]}, "agent": {"maxSpeed": 4}, %2, "behavior": {"goals": [
        {"id": "along", "type": "align", "weight": 1e-6, %3}, {"id": "run", "type": "flee", "target": "threat", "range": 0.4}]})",
        points, locomotion, neighbors);
}

EntityText threat() { return {"threat", R"("transform": {"position": [0.2, 0, 0]})"}; }

constexpr const char* nearestFour = R"("neighbors": "nearest", "count": 4)";

/// For each, the tick at which it has begun to go toward -X, or 0.
std::vector<std::int64_t> turningTicks(const LoadedScene& scene, const std::string& id = "a") {
    Trial trial(scene);
    std::vector<std::int64_t> ticks(trial.members(id).size());
    trial.runTo(420, [&] {
        const std::vector<MemberState> members = trial.members(id);
        for (std::size_t at = 0; at < ticks.size(); ++at)
            if (ticks[at] == 0 && members[at].velocity.x < -0.2F) ticks[at] = trial.tick();
    });
    return ticks;
}

std::ptrdiff_t followersWith(const std::string& locomotion, const std::string& neighbors = nearestFour) {
    return rankLength -
           std::ranges::count(turningTicks(sceneOf({{"a", rankWith(locomotion, neighbors)}, threat()})), 0);
}

}  // namespace

TEST(CopiedTurns, HowFarATurnOrAFrightSpreadsGoesByCatching) {
    for (const char* kind : {"flight", "swimming"}) {
        const auto followers = [&](double catching) {
            return followersWith(filled(R"("%1": {"catching": %2})", kind, catching));
        };
        EXPECT_EQ(followers(0), 1) << kind;
        EXPECT_THAT(followers(0.5), testing::AllOf(testing::Gt(6), testing::Lt(30))) << kind;
        EXPECT_EQ(followers(1), rankLength) << kind;
    }
}

TEST(CopiedTurns, AWaveTakesAboutAReactionTimeForEachStepAtAnyTickRate) {
    for (const auto& [reaction, rate] : {std::pair{0.05, 60}, {0.1, 60}, {0.1, 30}}) {
        const std::string rank = rankWith(
            filled(R"("flight": {"catching": 1, "cruiseSpeed": 1, "reactionTime": %1})", reaction), R"("radius": 1.6)");
        const std::vector<std::int64_t> ticks =
            turningTicks(sceneOf({{"a", rank}, threat()}, filled(R"({"tickRate": %1})", rate)));
        EXPECT_NEAR(double(ticks[45] - ticks[5]) / rate / 40, reaction, 0.2 * reaction) << reaction << ' ' << rate;
    }
}

TEST(CopiedTurns, TheyCrossFromOneEntityToAnother) {
    for (const std::string neighbors : {nearestFour, R"("radius": 2.5)"}) {
        const std::string among = neighbors + R"(, "among": ["a", "b"])";
        const char* flight = R"("flight": {"catching": 1})";
        const LoadedScene scene =
            sceneOf({{"a", rankWith(flight, among, 20, 20)}, {"b", rankWith(flight, among, 0, 20)}, threat()});
        EXPECT_THAT(turningTicks(scene), testing::Each(testing::Gt(0))) << neighbors;
    }
}

TEST(CopiedTurns, TheyCrossANarrowGapAmongThoseThatHeedTheNearest) {
    const auto followers = [](int gap, const char* neighbors) {
        // Two blocks of ten by ten, a meter apart. The threat is beside the first corner.
        std::string points;
        for (int at = 0; at < 200; ++at)
            points += filled("%1[%2, %3, 0]", at == 0 ? "" : ", ", at / 10 + (at < 100 ? 0 : gap), at % 10);
        const LoadedScene scene = sceneOf({{"a", rankWith(R"("flight": {"catching": 1})", neighbors, 0, 1)}, threat()});
        return 200 - std::ranges::count(turningTicks(edited(scene, "a.spawner.points", '[' + points + ']')), 0);
    };
    EXPECT_EQ(followers(3, R"("neighbors": "nearest")"), 200);
    EXPECT_EQ(followers(30, R"("neighbors": "nearest")"), 100);
    EXPECT_EQ(followers(3, R"("radius": 1.5)"), 100);
}

TEST(CopiedTurns, AFrightPassesOnceAndLeavesTheSchoolCalm) {
    Trial trial(sceneOf(
        {{"a", rankWith(R"("swimming": {"catching": 1, "cruiseSpeed": 1, "coasting": 0})", nearestFour)}, threat()}));
    float fastest = 0;
    trial.runTo(300, [&] { fastest = std::max(fastest, glm::length(trial.members().back().velocity)); });
    EXPECT_GT(fastest, 2.5F);
    for (const MemberState& fish : trial.runTo(900).members()) EXPECT_NEAR(glm::length(fish.velocity), 1, 0.02F);
}

TEST(CopiedTurns, AnEscapeSpreadsFromABirdThatIsAlsoAfterSomethingElse) {
    Scene scene = sceneOf({{"a", rankWith(R"("flight": {"catching": 1})", nearestFour)}, threat()}).scene;
    // This one is in range of the same bird alone, and comes first in its list.
    scene.entities.emplace_back(json(R"({"id": "food", "components": {"transform": {"position": [0.2, 0, 0]}}})"));
    const LoadedScene tempted = edited(load(writeScene(scene)), "a.behavior.goals",
                                       filled(R"([{"id": "eat", "type": "seek", "target": "food", "range": 0.4},
        {"id": "along", "type": "align", "weight": 1e-6, %1}, {"id": "run", "type": "flee", "target": "threat", "range": 0.4}])",
                                              nearestFour));
    EXPECT_GT(turningTicks(tempted).back(), 0);
}

TEST(CopiedTurns, AFlockWheelsAsOftenAsItIsSetTo) {
    for (const int perMinute : {0, 6}) {
        Trial trial(sceneOf({{"a", filled(R"("agent": {"maxSpeed": 14}, "flight": {"wheeling": %1})", perMinute)}}));
        int turns = 0;
        bool wasTurning = false;
        Vec3 last = glm::normalize(trial.velocity());
        for (std::int64_t tick = 30; tick <= 3600; tick += 30) {
            const Vec3 way = glm::normalize(trial.runTo(tick).velocity());
            const bool isTurning = glm::dot(way, std::exchange(last, way)) < 0.99F;
            turns += int(isTurning && !wasTurning);
            wasTurning = isTurning;
        }
        EXPECT_EQ(turns, perMinute);
    }
}

}  // namespace covey::test
