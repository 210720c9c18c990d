#include "core/present/difference.h"
#include "core/run/check_run.h"
#include "core/scene/components.h"
#include "tests/sim/directing/shots.h"

namespace covey::test {
namespace {

using testing::ElementsAre;

/// Four that go along +Z at 2 m/s. The first three reach the arch at 2, 3 and 4 s, and the last passes beside it.
LoadedScene archWith(const std::string& check, const std::string& more = "") {
    return sceneOf(
        {{"a",
          filled(
              R"("spawner": {"shape": "points", "count": 4, "points": [[0, 3, 0], [0, 3, -2], [0, 3, -4], [-9, 3, 0]], "speed": 0},
        "agent": {"velocity": [0, 0, 2]}, "checks": {"checks": [{"id": "c", %1}]}%2)",
              check, more)},
         {"other", R"("agent": {})"},
         {"arch", R"("transform": {"position": [0, 3, 4.49]}, "volume": {"shape": "box", "size": [2, 2, 1]})"},
         {"camera", R"("transform": {"position": [0, 3, 40]}, "camera": {"focalLength": 36})"}},
        R"({"duration": 5})");
}

CheckReport reportOf(const LoadedScene& scene) {
    Runner runner(scene);
    return runChecks(runner).value_or(CheckReport{});
}

constexpr const char* throughArch = R"("when": [{"type": "inside", "volume": "arch"}])";

TEST(Checks, TooFewLeadsToThoseWhoDidNotCount) {
    const CheckResult late = reportOf(archWith(filled(R"(%1, "to": 3.5, "atLeast": 0.75)", throughArch))).checks.at(0);
    EXPECT_FALSE(late.passed);
    EXPECT_EQ(late.share, 0.5);
    EXPECT_EQ(late.failedAt, 3.5);
    EXPECT_THAT(late.culprits, ElementsAre(2, 3));
    EXPECT_TRUE(reportOf(archWith(filled(R"(%1, "atLeast": 0.75)", throughArch))).passed());
    EXPECT_EQ(reportOf(archWith(filled(R"(%1, "from": 3.6)", throughArch))).checks.at(0).share, 0.25);
}

TEST(Checks, TooManyLeadsToThoseWhoDidAndToWhenItFailed) {
    const CheckResult crowded = reportOf(archWith(filled(R"(%1, "atMost": 0.25)", throughArch))).checks.at(0);
    EXPECT_THAT(crowded.culprits, ElementsAre(0, 1, 2));
    EXPECT_NEAR(crowded.failedAt, 3, 0.02);
}

TEST(Checks, SeeThePartsOfTheFrame) {
    // The frame is as wide as it is far, so the left third begins 1/6 of the depth from the middle.
    const std::string leftThird = R"("when": [{"type": "inFrame", "right": 0.3333}], "atMost": 0)";
    EXPECT_THAT(reportOf(archWith(leftThird)).checks.at(0).culprits, ElementsAre(3));
    EXPECT_TRUE(reportOf(edited(archWith(leftThird), "camera.transform.position", "[0, 3, 65]")).passed());
    EXPECT_NEAR(reportOf(edited(archWith(leftThird), "camera.transform.position", "[0, 3, 60]")).checks.at(0).failedAt,
                3, 0.05);
}

TEST(Checks, SeeMembersAsTheirLayersShowThem) {
    const std::string all = filled(R"(%1, "atLeast": 1)", throughArch);
    EXPECT_FALSE(reportOf(archWith(all)).passed());
    for (const char* change : {R"("offset": [9, 0, 0])", R"("hide": true)"})
        EXPECT_TRUE(
            reportOf(archWith(all, filled(R"(, "layers": {"layers": [{"id": "l", "members": [3], %1}]})", change)))
                .passed())
            << change;
}

TEST(Checks, SeeAContactOfALockedTakeAndOneThatALayerMakes) {
    const ModelFolder folder;
    const std::string path = folder.write("take.covey-cache", "");
    const LoadedScene scene =
        edited(archWith(R"("when": [{"type": "touching"}], "atMost": 0)"), "arch.obstacle", R"({"size": [2, 2, 1]})");
    writeCacheOf(scene, path);
    EXPECT_THAT(reportOf(scene).checks.at(0).culprits, ElementsAre(0, 1, 2));
    EXPECT_THAT(reportOf(lockedTo(scene, "a", path)).checks.at(0).culprits, ElementsAre(0, 1, 2));
    const LoadedScene swapped =
        edited(scene, "a.layers", R"({"layers": [{"id": "l", "members": [0, 3], "offset": [9, 0, 0]}]})");
    EXPECT_THAT(reportOf(swapped).checks.at(0).culprits, ElementsAre(1, 2, 3));
}

TEST(Checks, OneWithAnUnknownConditionFails) {
    EXPECT_FALSE(reportOf(archWith(R"("when": [{"type": "whistling"}], "atMost": 0)")).passed());
}

TEST(Checks, EveryConditionCanBeAskedAndChangesNoMotion) {
    const std::vector<MemberState> plain = membersOf(run(archWith(R"("muted": true)"), 300));
    for (const TypeDescriptor* kind : Check::descriptor().find("when")->descriptors) {
        for (const char* mind : {"", R"(, "stateMachine": {"states": [{"id": "s"}]})"}) {
            Runner runner(archWith(filled(R"("when": [{"type": "%1"}], "atLeast": 1)", kind->key), mind));
            EXPECT_EQ(runChecks(runner).value_or(CheckReport{}).checks.size(), 1) << kind->key;
            EXPECT_EQ(membersOf(runner.world()), plain) << kind->key;
        }
    }
}

TEST(Checks, RankRunsByPassesAndThenByHowFarTheyMiss) {
    const auto by = [](double seconds) {
        return reportOf(archWith(filled(R"(%1, "to": %2, "atLeast": 0.75)", throughArch, seconds)));
    };
    EXPECT_TRUE(by(5).isBetterThan(by(3.5)));
    EXPECT_TRUE(by(3.5).isBetterThan(by(2.5)));
    EXPECT_FALSE(by(2.5).isBetterThan(by(2.6)));
}

TEST(Difference, NamesTheFirstMemberThatIsNotTheSame) {
    const LoadedScene scene = archWith(R"("muted": true)");
    const LoadedScene moved =
        edited(scene, "a.layers", R"({"layers": [{"id": "l", "members": [2, 3], "offset": [0, 2, 0], "from": 1}]})");
    EXPECT_FALSE(firstDifference(Frame(run(scene, 59)), Frame(run(moved, 59))));
    const Difference found = firstDifference(Frame(run(scene, 60)), Frame(run(moved, 60))).value_or(Difference{});
    EXPECT_EQ(std::tuple(found.entity, found.index, found.what, found.distance), std::tuple("a", 2, "position", 2));
}

}  // namespace
}  // namespace covey::test
