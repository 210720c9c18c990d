#include <gmock/gmock.h>

#include <algorithm>

#include "core/assets/gait_cycle.h"
#include "core/io/import/models/agent_import.h"
#include "core/present/meshes/shape_meshes.h"
#include "core/present/presenter.h"
#include "core/scene/scene_json.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

std::string personFile() { return projectPath("resources/models/person.glb"); }
std::string personLook(std::string_view more = "") {
    return filled(R"("model": "%1", "fit": false %2)", personFile(), more);
}
constexpr const char* walkerLook = R"("shape": "walker", "scale": 1.86)";

/// It faces +X, and goes that way at `speed`. With an `acceleration` it begins at a stand.
LoadedScene stridingScene(std::string_view look, float speed, float acceleration = 0, std::string_view agent = "") {
    const std::string go = R"(, {"id": "go", "type": "seek", "target": "far"})";
    return sceneOf({{"a", filled(R"("transform": {"position": [0, 0.2, 0], "rotation": [0, 90, 0]}, "appearance": {%1},
        "agent": {"plane": "xz", "radius": 0.2, "height": 1.75, "velocity": [%2, 0, 0], "maxSpeed": %3,
                  "maxAcceleration": %4 %5},
        "behavior": {"goals": [{"id": "look", "type": "face", "target": "far", "turnRate": 10000} %6]})",
                                 look, acceleration > 0 ? 0 : speed, std::abs(speed), std::max(acceleration, 0.01F),
                                 agent, acceleration > 0 ? go : "")},
                    {"far", R"("transform": {"position": [10000, 0.2, 0]})"}});
}

/// Of the first member, in the world, as a renderer blends them.
std::vector<Vec3> skinOf(const InstanceSet& set) {
    const Instance& instance = set.instances.at(0);
    const PosedMesh& mesh = set.model ? *set.model : *shapeMesh(set.shape);
    std::vector<Vec3> skin(mesh.rest.positions.size(), Vec3(0));
    for (const auto& [clip, phase, weight] : instance.clips) {
        if (weight == 0) continue;
        const PosedMesh::Shape shape = clip ? mesh.shapeAt(*clip, phase * mesh.clips[*clip].seconds) : mesh.rest;
        for (std::size_t at = 0; at < skin.size(); ++at) skin[at] += shape.positions[at] * weight;
    }
    const AffineTransform place = instance.scaledPose() * set.local * set.fit;
    for (Vec3& point : skin) point = place.point(point);
    return skin;
}

/// How far the lowest vertex moves while it is within a centimeter of the ground, as a share of how far the body does.
float footSlideOf(const LoadedScene& scene, int first, int last, int every = 1) {
    Trial trial(scene);
    InstanceSet before = *drawListOf(trial.runTo(first).world()).membersOf(0);
    std::vector<Vec3> earlier = skinOf(before);
    float foot = 0;
    float body = 0;
    int planted = 0;
    for (int tick = first + every; tick <= last; tick += every) {
        InstanceSet set = *drawListOf(trial.runTo(tick).world()).membersOf(0);
        std::vector<Vec3> skin = skinOf(set);
        const Instance& member = set.instances.at(0);
        const auto lowest = std::size_t(std::ranges::min_element(skin, {}, &Vec3::y) - skin.begin());
        if (std::abs(skin[lowest].y - (member.pose.origin.y - 0.2F * member.size)) < 0.01F) {
            foot += glm::length((skin[lowest] - earlier[lowest]) * Vec3(1, 0, 1));
            body += glm::distance(member.pose.origin, before.instances.at(0).pose.origin);
            ++planted;
        }
        earlier = std::move(skin);
        before = std::move(set);
    }
    EXPECT_GT(planted, (last - first) / every / 4);
    return foot / body;
}

}  // namespace

TEST(Striding, APlantedFootStaysPutFromAShuffleToARunAndBackward) {
    for (const std::string& look : {personLook(), std::string(walkerLook)})
        for (const float speed : {0.05F, 0.3F, 0.8F, 1.4F, 2.3F, 4.F, -0.4F}) {
            const int every = std::abs(speed) < 0.5F ? 5 : 1;
            EXPECT_LT(footSlideOf(stridingScene(look, speed), 30, 30 + 80 * every, every), 0.15F) << speed << look;
        }
}

TEST(Striding, AndWhileItGathersSpeed) {
    for (const std::string& look : {personLook(), std::string(walkerLook)}) {
        EXPECT_LT(footSlideOf(stridingScene(look, 1.4F, 2), 1, 90), 0.15F) << look;
        EXPECT_LT(footSlideOf(stridingScene(look, 4, 1), 1, 240), 0.15F) << look;
    }
}

TEST(Striding, AModelStepsAtTheSizeThatItIsDrawn) {
    EXPECT_LT(footSlideOf(stridingScene(personLook(R"(, "scale": 0.6)"), 0.8F), 30, 150), 0.15F);
    const LoadedScene varied = stridingScene(personLook(), 1.4F, 0, R"(, "sizeVariation": 0.6)");
    ASSERT_GT(std::abs(drawListOf(startOf(varied)).membersOf(0)->instances.at(0).size - 1), 0.2F);
    EXPECT_LT(footSlideOf(varied, 30, 150), 0.15F);
}

TEST(Striding, ANamedGaitKeepsToTheGroundUnlessItHasAClipSpeed) {
    EXPECT_LT(footSlideOf(stridingScene(personLook(R"(, "clip": "walk")"), 2.6F), 30, 150), 0.15F);
    EXPECT_LT(footSlideOf(stridingScene(personLook(R"(, "clip": "run")"), 1.7F), 30, 150), 0.15F);
    // The walk lasts 1.1 s.
    const LoadedScene given = stridingScene(personLook(R"(, "clip": "walk", "clipSpeed": 2)"), 1);
    const auto phaseAt = [&](int tick) {
        return drawListOf(run(given, tick)).membersOf(0)->instances.at(0).clips[0].phase;
    };
    EXPECT_NEAR(glm::fract(phaseAt(76) - phaseAt(10)), 0.5F, 1e-3F);
}

TEST(Striding, NoPoseJumpsAsAStateWithAnotherClipComesAndGoes) {
    const LoadedScene scene = edited(stridingScene(personLook(), 0.4F), "a.stateMachine", R"({
        "states": [{"id": "go"}, {"id": "peer", "clip": "look"}],
        "transitions": [{"id": "on", "from": "go", "to": "peer", "when": [{"type": "timeInState", "seconds": 0.7}]},
                        {"id": "off", "from": "peer", "to": "go", "when": [{"type": "timeInState", "seconds": 0.7}]}]})");
    Trial trial(scene);
    std::vector<Vec3> before = skinOf(*drawListOf(trial.runTo(5).world()).membersOf(0));
    float farthest = 0;
    trial.runTo(200, [&] {
        const std::vector<Vec3> now = skinOf(*drawListOf(trial.world()).membersOf(0));
        for (std::size_t at = 0; at < now.size(); ++at)
            farthest = std::max(farthest, glm::distance(now[at], before[at]));
        before = now;
    });
    EXPECT_GE(trial.ticksOf("enter").size(), 4);
    EXPECT_LT(farthest, 0.1F);
}

TEST(Striding, OnlyAClipThatCoversGroundIsAGait) {
    const std::shared_ptr<const PosedMesh> person = *posedMeshOf(*testAssets(), personFile(), "");
    const auto gaitOf = [&](const char* clip, Vec3 front) {
        return gaitCycleOf(*testAssets(), person, person->clipNamed(clip), front, worldUp);
    };
    EXPECT_NEAR(gaitOf("walk", modelFront)->stride, 1.485F, 0.01F);
    EXPECT_NEAR(gaitOf("walk", -modelFront)->stride, -1.485F, 0.01F);
    EXPECT_FALSE(gaitOf("walk", {1, 0, 0})->coversGround());
    EXPECT_FALSE(gaitOf("look", modelFront)->coversGround());
    EXPECT_EQ(gaitOf("run", modelFront), gaitOf("run", modelFront));
}

TEST(Striding, AClipOfSeveralStridesIsCountedInStrides) {
    const std::shared_ptr<const PosedMesh> once = shapeMesh(Shape::Walker);
    PosedMesh twice = *once;
    twice.clips[LeggedClip::Walk].seconds *= 2;
    // It begins a quarter of a stride late.
    twice.shapeAt = [&](std::size_t clip, float time) {
        const float seconds = once->clips[clip].seconds;
        return once->shapeAt(clip, std::fmod(time + 0.75F * seconds, seconds));
    };
    AssetStore assets;
    const auto gait = gaitCycleOf(assets, std::make_shared<PosedMesh>(twice), LeggedClip::Walk, modelFront, worldUp);
    EXPECT_EQ(gait->stridesInClip, 2);
    EXPECT_NEAR(gait->stride, walkStride, 0.04F * walkStride);
    EXPECT_NEAR(gait->phaseAt(0), 0.125F, 0.04F);
    EXPECT_NEAR(gait->phaseAt(1), 0.625F, 0.04F);
}

TEST(Striding, ThoseWhoSetOffTogetherDoNotMarch) {
    const LoadedScene scene = edited(stridingScene(walkerLook, 1.2F, 2), "a.spawner", R"({"count": 200, "speed": 0})");
    const DrawList list = drawListOf(run(scene, 300));
    std::array<int, 4> quarters{};
    for (const Instance& person : list.membersOf(0)->instances) ++quarters.at(std::size_t(4 * person.clips[0].phase));
    EXPECT_THAT(quarters, testing::Each(testing::Gt(20)));
}

TEST(Striding, AnImportedWalkerHasItsHeightAndNoClipSpeed) {
    const LoadedScene scene = load(writeScene(*importAgents(*testAssets(), personFile(), "a", "person")));
    const ResolvedEntity& people = scene.resolved->entities[0];
    EXPECT_FLOAT_EQ(people->walkerHeight(), 1.75F);
    EXPECT_FALSE(people->appearance.value_or(Appearance{}).clipSpeed);
}

TEST(Striding, TheWalkerShapeStandsOnItsFeetAtAnyScale) {
    for (const float scale : {0.5F, 1.86F}) {
        const LoadedScene scene = load(soloText(filled(
            R"("agent": {"radius": 0.2, "plane": "xz"}, "appearance": {"shape": "walker", "scale": %1})", scale)));
        const std::vector<Vec3> skin = skinOf(*drawListOf(startOf(scene)).membersOf(0));
        const auto [feet, head] = std::ranges::minmax(skin, {}, &Vec3::y);
        EXPECT_NEAR(feet.y, -0.2F, 0.005F);
        EXPECT_NEAR(head.y - feet.y, scene.resolved->entities[0]->walkerHeight(), 0.02F);
    }
}

}  // namespace covey::test
