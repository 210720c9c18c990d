#include <numeric>

#include "core/base/random.h"
#include "core/sim/goals/form/places.h"
#include "tests/sim/directing/shots.h"

namespace covey::test {
namespace {

/// The share of the shape's places that have a member within `reach`.
double shareFilled(const Trial& trial, const std::string& flock, const std::string& id, float reach,
                   PlaceRequest request = {.radius = 0.2F}) {
    const ResolvedScene& scene = trial.world().scene();
    const ResolvedEntity& shape = scene.entities[scene.find(id).value_or(0)];
    const std::vector<MemberState> members = trial.members(flock);
    request.count = std::uint32_t(members.size());
    const std::vector<Vec3> places = placesIn(shape, request, *trial.world().assets());
    const auto isFilled = [&](Vec3 place) {
        return std::ranges::any_of(members, [&](const MemberState& member) {
            return lengthSquared((member.position - place) * request.axes) < reach * reach;
        });
    };
    return double(std::ranges::count_if(places, isFilled)) / double(members.size());
}

TEST(Form, TheTitleIsSpelledOnTimeStaysAliveAndBursts) {
    Trial trial(loadFile("resources/scenes/title.covey.json"));
    EXPECT_LT(shareFilled(trial.runTo(240), "starlings", "word", 0.4F), 0.2);
    EXPECT_GE(shareFilled(trial.runTo(540), "starlings", "word", 0.4F), 0.99);
    const std::vector<MemberState> formed = trial.members("starlings");
    EXPECT_GE(shareFilled(trial.runTo(720), "starlings", "word", 0.4F), 0.99);
    const std::vector<MemberState> later = trial.members("starlings");
    std::size_t stayed = 0;
    for (std::size_t at = 0; at < formed.size(); ++at) {
        EXPECT_NE(later[at].position, formed[at].position);
        stayed += glm::distance(later[at].position, formed[at].position) < 0.4F ? 1 : 0;
    }
    EXPECT_GE(stayed, 1900);
    EXPECT_LT(shareFilled(trial.runTo(900), "starlings", "word", 0.4F), 0.1);
    for (const MemberState& member : trial.members("starlings")) ASSERT_GE(glm::length(member.velocity), 5.9F);
}

TEST(Form, FillsEachKindOfShapeWithinTheAgentsLimits) {
    const ModelFolder folder;
    const std::string sheet =
        folder.writeMesh("sheet", sheetOf(4, [](float u, float v) { return Vec3(20 * u, 10 * v, 0); }));
    for (const std::string& shape :
         {std::string(R"("path": {"points": [[-20, 0, 0], [0, 9, 0], [20, 0, 0]]})"),
          std::string(R"("volume": {"shape": "box", "size": [12, 6, 6]})"),
          std::string(R"("obstacle": {"shape": "sphere", "size": [10, 10, 10]})"),
          std::string(R"("text": {"value": "Hi"})"), filled(R"("appearance": {"model": "%1"})", sheet)}) {
        Trial trial(sceneOf(
            {{"a", birdsOf(60, "", R"(, {"id": "f", "type": "form", "target": "shape", "by": 12})")},
             {"shape", filled(R"("transform": {"position": [5, 20, -10], "rotation": [0, 30, 0]}, %1)", shape)}}));
        Vec3 last = trial.velocity();
        trial.runTo(720, [&] {
            ASSERT_LE(glm::length(trial.velocity()), 10.001F);
            if (shape.find("obstacle") == std::string::npos) {
                ASSERT_LE(glm::distance(std::exchange(last, trial.velocity()), trial.velocity()) * 60, 14.1F);
            }
        });
        EXPECT_GE(shareFilled(trial, "a", "shape", 0.4F), 0.95) << shape;
    }
}

TEST(Form, WalkersWalkIntoLettersOnTheGround) {
    Trial trial(sceneOf(
        {{"a",
          R"("transform": {"position": [0, 0.25, 12]}, "spawner": {"shape": "box", "count": 40, "size": [14, 0, 6]},
        "agent": {"plane": "xz", "radius": 0.25, "maxSpeed": 1.6}, "walking": {}, "behavior": {"goals": [{"id": "f", "type": "form", "target": "shape"}]})"},
         {"shape", R"("transform": {"rotation": [-90, 0, 0]}, "text": {"value": "OK", "size": 12})"}}));
    EXPECT_GE(shareFilled(trial.runTo(2100), "a", "shape", 0.5F, {.axes = {1, 0, 1}, .radius = 0.25F}), 0.95);
}

TEST(Form, PlacesAreMatchedNearlyAsWellAsByTryingEveryOrder) {
    Random random = Random().of(5);
    for (int trial = 0; trial < 20; ++trial) {
        std::vector<Vec3> starts(7);
        std::vector<Vec3> places(7);
        for (Vec3& point : starts) point = {random.between(0, 10), random.between(0, 10), random.between(0, 10)};
        for (Vec3& point : places) point = {random.between(0, 10), random.between(0, 10), 0};
        const auto costOf = [&](const std::vector<std::uint32_t>& order) {
            float cost = 0;
            for (std::size_t at = 0; at < order.size(); ++at) cost += lengthSquared(starts[at] - places[order[at]]);
            return cost;
        };
        std::vector<std::uint32_t> order(7);
        std::iota(order.begin(), order.end(), 0);
        const std::vector<std::uint32_t> matched = matchPlaces(starts, places);
        ASSERT_TRUE(std::ranges::is_permutation(matched, order));
        float least = everywhere;
        do least = std::min(least, costOf(order));
        while (std::ranges::next_permutation(order).found);
        EXPECT_LE(costOf(matched), 1.05F * least);
    }
}

TEST(Form, GivesTheSameBitsOnAnyNumberOfThreads) {
    const LoadedScene title = loadFile("resources/scenes/title.covey.json");
    EXPECT_EQ(run(title, 420, {1, SimdLevel::Scalar}).hash(), run(title, 420, {3}).hash());
}

}  // namespace
}  // namespace covey::test
