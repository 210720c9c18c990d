#include <numbers>

#include "tests/support/minds.h"

namespace covey::test {
namespace {

struct Halt {
    Vec3 place;
    double seconds;
};

/// Where it has stood still for over half a second.
std::vector<Halt> haltsOf(Trial& trial, std::int64_t ticks) {
    std::vector<Halt> halts;
    int still = 0;
    trial.runTo(ticks, [&] {
        still = glm::length(trial.velocity()) < 0.3F ? still + 1 : 0;
        if (still == 30) halts.emplace_back();
        if (still >= 30) halts.back() = {trial.position(), still / 60.0};
    });
    return halts;
}

LoadedScene patrol(std::string_view agent, std::string_view path, std::string_view goal = "",
                   std::string_view more = "") {
    return sceneOf(
        {{"a", at({1, 0.25, 0}) +
                   filled(R"(, %1, "behavior": {"goals": [{"id": "g", "type": "followPath", "path": "way" %2} %3]})",
                          agent, goal, more)},
         {"way", filled(R"("path": {%1})", path)}});
}

/// Followers "a" behind a leader who walks 30 m along +Z at 1 m/s.
std::vector<EntityText> squad(std::string_view shape, int count) {
    return {
        {"a", at({0, 0.25, -3}) + filled(R"(, "spawner": {"count": %1, "size": [6, 0, 3], "speed": 0}, %2,
                "behavior": {"goals": [{"id": "g", "type": "formation", "target": "lead", "shape": "%3",
                                        "points": [[2, 0, 0], [-2, 0, 0], [0, 0, -3]]}]})",
                                         count, person, shape)},
        {"lead",
         at({0, 0.25, 0}) +
             filled(R"(, %1, "behavior": {"goals": [{"id": "g", "type": "navigate", "target": "end", "speed": 1}]})",
                    person)},
        {"end", at({0, 0, 30})}};
}

/// How far the furthest slot is from its nearest member. Slots are (x, z) from the leader.
float worstGap(const Trial& trial, const std::vector<Vec2>& slots) {
    float worst = 0;
    for (const Vec2 slot : slots) {
        float nearest = everywhere;
        for (const MemberState& member : trial.members())
            nearest =
                std::min(nearest, glm::distance(member.position, trial.position("lead") + Vec3(slot.x, 0, slot.y)));
        worst = std::max(worst, nearest);
    }
    return worst;
}

}  // namespace

TEST(Patrol, WaitsAtEachPointThatSaysSoLapAfterLap) {
    for (const std::string_view agent : {person, std::string_view(R"("agent": {"maxSpeed": 3, "plane": "xz"})")}) {
        for (const char* smooth : {"false", "true"}) {
            Trial trial(patrol(
                agent,
                filled(
                    R"("closed": true, "smooth": %1, "points": [[0, 0, 0, null, 1], [6, 0, 0], [6, 0, 6, 0.5, 3], [0, 0, 6]])",
                    smooth)));
            const std::vector<Halt> halts = haltsOf(trial, 2700);
            ASSERT_GE(halts.size(), 4) << agent << smooth;
            for (std::size_t at = 0; at < 4; ++at) {
                EXPECT_TRUE(isNear(halts[at].place, at % 2 == 0 ? Vec3(6, 0.25, 6) : Vec3(0, 0.25, 0), 0.15F)) << at;
                EXPECT_NEAR(halts[at].seconds, at % 2 == 0 ? 3 : 1, 0.35) << at;
            }
        }
    }
}

TEST(Patrol, GoesBackAndForthAndWaitsOnceAtEachEnd) {
    Trial trial(patrol(person, R"("points": [[0, 0, 0, null, 1], [4, 0, 0, null, 1], [8, 0, 0, null, 2]])",
                       R"(, "atEnd": "turnBack")"));
    const std::vector<Halt> halts = haltsOf(trial, 1900);
    ASSERT_GE(halts.size(), 6);
    for (std::size_t at = 0; at < 6; ++at) {
        EXPECT_NEAR(halts[at].place.x, (std::array{4, 8, 4, 0}.at(at % 4)), 0.15) << at;
        EXPECT_NEAR(halts[at].seconds, at % 4 == 1 ? 2 : 1, 0.35) << at;
    }
}

TEST(Patrol, AFlockThatCannotStopTurnsBackToo) {
    Trial trial(patrol(R"("spawner": {"count": 30}, "agent": {"minSpeed": 3, "maxSpeed": 8, "maxAcceleration": 20})",
                       R"("points": [[0, 0, 0], [30, 0, 0]], "radius": 2)", R"(, "atEnd": "turnBack")"));
    std::vector<int> ends(30);
    trial.runTo(1800, [&] {
        const std::vector<MemberState> members = trial.members();
        for (std::size_t at = 0; at < ends.size(); ++at)
            if (std::abs(members[at].position.x - (ends[at] % 2 == 0 ? 30.F : 0.F)) < 2.5F) ++ends[at];
    });
    EXPECT_GE(std::ranges::min(ends), 4);
}

TEST(Patrol, LooksBothWaysWhileItWaitsAndAheadWhileItWalks) {
    Trial trial(patrol(person, R"("points": [[0, 0, 0], [5, 0, 0, null, 4.2], [50, 0, 0]])", "",
                       R"(, {"id": "l", "type": "lookAround", "angle": 120})"));
    Vec2 widest(0);
    trial.runTo(60).runTo(700, [&] {
        const float aside = poseOf(trial.world()).z.z;
        widest = {std::min(widest.x, aside), std::max(widest.y, aside)};
        ASSERT_TRUE(trial.velocity().x < 1.9F || std::abs(aside) < 0.1F) << trial.tick();
    });
    EXPECT_NEAR(widest.x, -std::sqrt(0.75), 0.03);
    EXPECT_NEAR(widest.y, std::sqrt(0.75), 0.03);
}

TEST(Formation, TakesEachShapeOnTheMove) {
    const float d = 1.5F / std::numbers::sqrt2_v<float>;
    const std::vector<std::pair<const char*, std::vector<Vec2>>> shapes{
        {"line", {{-3, 0}, {-1.5, 0}, {1.5, 0}, {3, 0}}},
        {"column", {{0, -1.5}, {0, -3}, {0, -4.5}, {0, -6}}},
        {"wedge", {{-2 * d, -2 * d}, {-d, -d}, {d, -d}, {2 * d, -2 * d}}},
        {"ring", {{d, d}, {d, -d}, {-d, -d}, {-d, d}}},
        {"points", {{2, 0}, {-2, 0}, {0, -3}, {0, -4.5}}}};
    for (const auto& [shape, slots] : shapes) {
        Trial trial(sceneOf(squad(shape, 4)));
        EXPECT_LT(worstGap(trial.runTo(1200), slots), 0.2F) << shape;
        EXPECT_LT(worstGap(trial.runTo(2400), slots), 0.15F) << shape;
    }
}

TEST(Formation, ClosesRanksWithoutChangingItsOrder) {
    Trial trial(sceneOf(squad("line", 5)));
    const auto order = [&] {
        std::vector<std::pair<float, std::uint32_t>> places;
        for (const std::uint32_t index : mindOf(trial.world()).indexes())
            places.emplace_back(poseOf(trial.world(), "a", index).origin.x, index);
        std::ranges::sort(places);
        std::vector<std::uint32_t> indexes(places.size());
        std::ranges::transform(places, indexes.begin(), &std::pair<float, std::uint32_t>::second);
        return indexes;
    };
    trial.runTo(720);
    std::vector<std::uint32_t> expected = order();
    trial.runner().apply(command::Despawn{"a", expected[2]});
    expected.erase(expected.begin() + 2);
    EXPECT_LT(worstGap(trial.runTo(1080), {{-3, 0}, {-1.5, 0}, {1.5, 0}, {3, 0}}), 0.15F);
    EXPECT_EQ(order(), expected);
}

TEST(Formation, EntitiesShareTheSlotsAndAFlocksFirstMemberCanLead) {
    std::vector<EntityText> entities = squad("line", 1);
    entities.push_back({"b", entities[0].components});
    Trial shared(sceneOf(entities));
    EXPECT_NEAR(std::abs(shared.runTo(900).position("a").x - shared.position("b").x), 3, 0.1);

    Trial led(edited(sceneOf(squad("column", 3)), "a.behavior.goals.g.target", R"("")"));
    const std::vector<MemberState> members = led.runTo(900).members();
    EXPECT_NEAR(glm::distance(members[0].position, members[1].position) +
                    glm::distance(members[0].position, members[2].position),
                4.5, 0.1);
}

TEST(Formation, NarrowsAtADoorAndSpreadsBeyondIt) {
    for (const char* shape : {"line", "wedge", "ring"}) {
        for (const float doorAt : {0.F, 5.F}) {
            std::vector<EntityText> entities = squad(shape, 6);
            entities.push_back(box("left", {doorAt - 30.55F, 1, 12}, {60, 2, 0.3}));
            entities.push_back(box("right", {doorAt + 30.55F, 1, 12}, {60, 2, 0.3}));
            Trial trial(sceneOf(entities));
            Trial open(sceneOf(squad(shape, 6)));
            trial.runTo(3000);
            open.runTo(3000);
            // The same distances from the leader, whichever way it faces in the end.
            const auto distances = [](const Trial& one) {
                std::vector<float> all;
                for (const MemberState& member : one.members())
                    all.push_back(glm::distance(member.position, one.position("lead")));
                std::ranges::sort(all);
                return all;
            };
            EXPECT_THAT(distances(trial), testing::Pointwise(testing::FloatNear(0.15F), distances(open)))
                << shape << doorAt;
            EXPECT_NEAR(trial.position("lead").z, 30, 0.3) << shape << doorAt;
        }
    }
}

}  // namespace covey::test
