// The presets of animals, briefly and on one seed. `packaging/dev crowds` measures them in full.

#include <gmock/gmock.h>

#include "tests/support/audit.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

LoadedScene animalPreset(const std::string& name) { return loadFile("resources/presets/" + name + ".covey.json"); }

struct Order {
    Vec3 middle{0};
    Vec3 heading{0};  ///< The mean of unit vectors, so its length is the polarization.
    float rotation = 0;
};

Order orderOf(const std::vector<MemberState>& members) {
    Order order;
    const auto count = float(members.size());
    for (const MemberState& one : members) {
        order.middle += one.position / count;
        order.heading += glm::normalize(one.velocity) / count;
    }
    Vec3 momentum(0);
    for (const MemberState& one : members)
        momentum += glm::cross(glm::normalize(one.position - order.middle), glm::normalize(one.velocity)) / count;
    order.rotation = glm::length(momentum);
    return order;
}

}  // namespace

class AnimalPreset : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Every, AnimalPreset,
                         testing::Values("starlings", "geese", "gulls", "bats", "bait-ball", "fish", "swarm", "herd"));

TEST_P(AnimalPreset, KeepsItsLimitsAndItsPlaceAndDoesNotJitter) {
    World world = run(animalPreset(GetParam()), 0);
    Stepper stepper({1});
    Audit audit;
    while (world.time() < 60) {
        stepper.tick(world);
        audit.check(world);
    }
    EXPECT_EQ(audit.notFinite + audit.outsideSpeeds + audit.tooSharp, 0);
    EXPECT_LT(double(audit.zigzags) / double(audit.moves), 1e-4);
    const std::vector<MemberState> members = membersOf(world, animalPreset(GetParam()).scene.entities.front().id());
    ASSERT_GT(members.size(), 10);
    for (const MemberState& member : members) ASSERT_LT(glm::length(member.position), 260);
}

TEST_P(AnimalPreset, GivesTheSameHashOnAnyThreadsAndSimdLevel) {
    const LoadedScene scene = animalPreset(GetParam());
    const std::string expected = run(scene, 900, {1}).hash();
    for (const SimdLevel level : simdLevels)
        EXPECT_TRUE(!isSupported(level) ||
                    run(scene, 900, {level == bestSimdLevel() ? 8 : 2, level}).hash() == expected)
            << nameOf(level);
}

TEST(StarlingsPreset, IsOrderedAndStillTurnsThisWayAndThat) {
    Trial trial(edited(animalPreset("starlings"), "starlings.spawner.count", "500"));
    std::vector<float> polarizations;
    Vec3 meanHeading(0);
    for (std::int64_t tick = 1200; tick < 6000; tick += 60) {
        const Vec3 heading = orderOf(trial.runTo(tick).members("starlings")).heading;
        polarizations.push_back(glm::length(heading));
        meanHeading += heading / 80.F;
    }
    std::ranges::sort(polarizations);
    EXPECT_THAT(polarizations[40], testing::AllOf(testing::Gt(0.84F), testing::Lt(0.995F)));
    EXPECT_LT(glm::length(meanHeading), 0.3F);
}

TEST(BaitBallPreset, MillsOpensRoundItsSharkAndClosesAgain) {
    Trial trial(animalPreset("bait-ball"));
    const auto expectMill = [&] {
        const Order order = orderOf(trial.members("fish"));
        EXPECT_GT(order.rotation, 0.65F) << trial.tick();
        EXPECT_LT(glm::length(order.heading), 0.35F) << trial.tick();
    };
    trial.runTo(600);
    expectMill();
    float toMiddle = everywhere;
    float toFish = everywhere;
    trial.runTo(1500, [&] {
        const std::vector<MemberState> school = trial.members("fish");
        toMiddle = std::min(toMiddle, glm::distance(orderOf(school).middle, trial.position("shark")));
        for (const MemberState& fish : school)
            toFish = std::min(toFish, glm::distance(fish.position, trial.position("shark")));
    });
    // The ball's radius is over 3 m.
    EXPECT_LT(toMiddle, 3);
    EXPECT_GT(toFish, 0.8F);
    expectMill();
}

TEST(GullsPreset, SoarHigherThanTheyWouldFlyAndPerch) {
    const auto meanHeight = [](Trial& trial) { return orderOf(trial.runTo(3000).members("gulls")).middle.y; };
    Trial soaring(animalPreset("gulls"));
    Trial becalmed(edited(animalPreset("gulls"), "gulls.agent.wind", "0"));
    EXPECT_GT(meanHeight(soaring), meanHeight(becalmed) + 2);
    EXPECT_GT(soaring.ticksOf(" land").size(), 20);
    EXPECT_GT(soaring.ticksOf("takeOff").size(), 20);
}

}  // namespace covey::test
