#include "tests/sim/directing/shots.h"

namespace covey::test {
namespace {

TEST(Lens, AFocalLengthSpansTheSensorAcrossTheFrame) {
    for (const auto& [width, height] : {std::pair{1920, 1080}, {1000, 2000}}) {
        const LoadedScene scene = sceneOf({{"camera", R"("camera": {"focalLength": 50})"}},
                                          filled(R"({"exportWidth": %1, "exportHeight": %2})", width, height));
        const View view = drawListOf(run(scene, 0)).viewThrough(0, {width, height});
        EXPECT_NEAR(view.project({18, 0, -50}).value_or(Vec2(0)).x, width, 0.05);
    }
}

/// Of the birds, over the ten seconds after the first five, the share that is in the frame and left of `right`.
double shareLeftOf(float right, const std::string& goals, const std::string& more = "") {
    Trial trial(sceneOf({{"a", birdsOf(60, more, goals)},
                         {"camera", R"("transform": {"position": [0, 16, 80]}, "camera": {"focalLength": 35})"},
                         {"east", R"("transform": {"position": [60, 16, 0]})"},
                         {"west", R"("transform": {"position": [-28, 16, 0]})"}}));
    double seen = 0;
    trial.runTo(300);
    const View view = drawListOf(trial.world()).viewThrough(1, {16, 9});
    trial.runTo(900, [&] {
        for (const MemberState& member : trial.members()) {
            const Vec2 at = view.project(member.position).value_or(Vec2(-1)) / view.size;
            seen += at == glm::clamp(at, {0, 0}, {right, 1}) ? 1 : 0;
        }
    });
    return seen / (600 * 60);
}

TEST(FrameGoal, KeepsAFlockInAPartOfTheFrameOrOutOfIt) {
    const std::string drawnRight = R"(, {"id": "lure", "type": "seek", "target": "east", "weight": 0.4})";
    const std::string drawnLeft = R"(, {"id": "lure", "type": "seek", "target": "west", "weight": 0.4})";
    EXPECT_LT(shareLeftOf(0.5F, drawnRight), 0.1);
    EXPECT_GT(shareLeftOf(0.5F, drawnRight + R"(, {"id": "f", "type": "frame", "right": 0.5})"), 0.99);
    EXPECT_GT(shareLeftOf(0.33F, drawnLeft), 0.5);
    EXPECT_LT(shareLeftOf(0.33F, drawnLeft + R"(, {"id": "f", "type": "frame", "keep": "out", "right": 0.33})"), 0.01);
}

TEST(FrameGoal, IsNotLostInACornerOfTheBoundsOrByAHeavyWeight) {
    const std::string bounds =
        R"(, "bounds": {"shape": "cylinder", "center": [0, 16, 0], "size": [50, 24, 50], "margin": 8})";
    for (const int weight : {1, 5})
        EXPECT_GT(
            shareLeftOf(0.5F, filled(R"(, {"id": "f", "type": "frame", "right": 0.5, "weight": %1})", weight), bounds),
            0.99)
            << weight;
}

TEST(TimedIntercept, MeetsItsTargetWithinAFrameOfTheTimeAsked) {
    for (
        const char* hunter :
        {R"("agent": {"maxSpeed": 20, "maxAcceleration": 20})",
         R"("agent": {"minSpeed": 9, "maxSpeed": 22, "maxAcceleration": 25, "velocity": [12, 0, 0]})",
         R"("agent": {"minSpeed": 9, "maxSpeed": 22, "maxAcceleration": 25, "velocity": [12, 0, 0]}, "flight": {"cruiseSpeed": 14})"}) {
        for (const double at : {7.0, 12.0}) {
            Trial trial(sceneOf(
                {{"a",
                  filled(
                      R"("transform": {"position": [-40, 40, 0]}, %1, "behavior": {"goals": [{"id": "g", "type": "intercept", "target": "prey", "at": %2}]})",
                      hunter, at)},
                 {"prey",
                  R"("transform": {"position": [10, 35, -20]}, "agent": {"velocity": [0, 0, 5], "maxSpeed": 6})"}}));
            std::pair nearest(everywhere, 0.0);
            trial.runTo(std::int64_t(60 * at) + 20, [&] {
                nearest =
                    std::min(nearest, {glm::distance(trial.position(), trial.position("prey")), trial.world().time()});
            });
            EXPECT_LT(nearest.first, 0.5F) << hunter << at;
            EXPECT_NEAR(nearest.second, at, 1.0 / 24) << hunter;
        }
    }
}

}  // namespace
}  // namespace covey::test
