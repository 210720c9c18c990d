#include "core/present/meshes/shape_clips.h"

#include <gtest/gtest.h>

#include "core/io/export/csv/csv.h"
#include "core/present/meshes/shape_meshes.h"
#include "core/present/presenter.h"
#include "core/present/view/orbit.h"
#include "core/present/view/picking.h"
#include "tests/support/caches.h"
#include "tests/support/model_folder.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

Instance firstInstanceOf(const World& world) { return *inOrderOfIndexes(*drawListOf(world).membersOf(0)).at(0); }

float weightOfClip(const Instance& instance, std::uint32_t clip) {
    float weight = 0;
    for (const ClipSample& sample : instance.clips) weight += sample.clip == clip ? sample.weight : 0;
    return weight;
}

LoadedScene coastingScene(std::string_view shape, Vec3 velocity, float scale = 1) {
    return load(soloText(filled(R"("agent": {"radius": 0.37, "maxSpeed": 8, "velocity": [%1, %2, %3]},
                                   "appearance": {"shape": "%4", "scale": %5})",
                                velocity.x, velocity.y, velocity.z, shape, scale)));
}

float shareOfFlapping(std::string_view shape, Vec3 velocity) {
    Trial trial(coastingScene(shape, velocity));
    float sum = 0;
    trial.runTo(90).runTo(1290, [&] { sum += weightOfClip(firstInstanceOf(trial.world()), FlyerClip::Beat); });
    return sum / 1200;
}

LoadedScene perchingScene(std::string_view shape) {
    return sceneOf({{"a", filled(R"("transform": {"position": [-9, 6, 0]}, "appearance": {"shape": "%1"},
        "spawner": {"count": 6, "size": [4, 2, 4]}, "agent": {"minSpeed": 3, "velocity": [4, 0, 0]},
        "behavior": {"goals": [{"id": "sit", "type": "land", "target": "wire", "stay": 2, "away": 2}]})",
                                 shape)},
                    {"wire", R"("path": {"points": [[0, 2, -4], [0, 2, 4]]})"}});
}

/// In the world, as a renderer blends them.
std::vector<Vec3> drawnVerticesOf(const World& world) {
    const InstanceSet set = *drawListOf(world).membersOf(0);
    const Instance& instance = set.instances.at(0);
    const PosedMesh& mesh = *shapeMesh(set.shape);
    const auto poseIn = [&](const ClipSample& sample) {
        return sample.clip ? mesh.shapeAt(*sample.clip, sample.phase * mesh.clips[*sample.clip].seconds) : mesh.rest;
    };
    std::vector<Vec3> vertices = poseIn(instance.clips[0]).positions;
    const std::vector<Vec3> others = poseIn(instance.clips[1]).positions;
    for (std::size_t at = 0; at < vertices.size(); ++at)
        vertices[at] =
            (instance.scaledPose() * set.fit).point(glm::mix(others[at], vertices[at], instance.clips[0].weight));
    return vertices;
}

/// In m/s: how fast the lowest point moves, in two of three ticks at most.
float usualSlideOf(const LoadedScene& scene) {
    Trial trial(scene);
    std::vector<Vec3> last = drawnVerticesOf(trial.runTo(70).world());
    std::vector<float> slides;
    trial.runTo(170, [&] {
        const std::vector<Vec3> now = drawnVerticesOf(trial.world());
        const auto lowest =
            std::size_t(std::ranges::min_element(now, {}, [](Vec3 point) { return point.y; }) - now.begin());
        slides.push_back(60 * std::abs(now[lowest].x - last[lowest].x));
        last = now;
    });
    std::ranges::sort(slides);
    return slides[slides.size() * 2 / 3];
}

}  // namespace

TEST(ShapeClips, ABirdFlapsToClimbOrHoverGlidesToDiveAndDoesBothOnTheLevel) {
    EXPECT_EQ(shareOfFlapping("bird", {6, 3, 0}), 1);
    EXPECT_EQ(shareOfFlapping("bird", {1, 0, 0}), 1);
    EXPECT_EQ(shareOfFlapping("bird", {6, -3, 0}), 0);
    EXPECT_NEAR(shareOfFlapping("bird", {6, 0, 0}), 0.53F, 0.1F);
    EXPECT_GT(shareOfFlapping("bat", {6, 0, 0}), 0.9F);
}

TEST(ShapeClips, NoFlockBeatsOrGlidesAsOne) {
    const DrawList list = drawListOf(run(load(soloText(R"("spawner": {"count": 200, "speed": 0},
        "agent": {"velocity": [4, 0, 0]}, "appearance": {"shape": "bird"})")),
                                         30));
    const std::vector<Instance>& birds = list.membersOf(0)->instances;
    EXPECT_NEAR(std::ranges::count_if(birds, [](const Instance& bird) { return bird.clips[0].phase < 0.5F; }), 100, 30);
    EXPECT_NEAR(std::ranges::count_if(birds, [](const Instance& bird) { return bird.clips[0].weight < 0.5F; }), 95, 30);
    EXPECT_EQ(list.membersOf(0)->clips, (std::vector<std::uint32_t>{FlyerClip::Beat, FlyerClip::Glide}));
}

TEST(ShapeClips, LandingAndTakingOffFadeWithNoPop) {
    for (const std::string_view shape : {"bird", "bat", "butterfly", "fish"}) {
        Trial trial(perchingScene(shape));
        InstanceSet last = *drawListOf(trial.world()).membersOf(0);
        int settled = 0;
        float fastest = 0;
        trial.runTo(900, [&] {
            const InstanceSet now = *drawListOf(trial.world()).membersOf(0);
            for (const Instance& member : now.instances) {
                const Instance& before = *inOrderOfIndexes(last).at(member.index);
                for (const std::uint32_t clip : now.clips)
                    fastest = std::max(fastest, std::abs(weightOfClip(member, clip) - weightOfClip(before, clip)));
                ASSERT_NEAR(member.clips[0].weight + member.clips[1].weight, 1, 1e-6F);
                settled += weightOfClip(member, FlyerClip::Beat) == 0 && member.velocity == Vec3(0) ? 1 : 0;
            }
            last = now;
        });
        EXPECT_LT(fastest, 0.17F) << shape;
        EXPECT_GE(trial.ticksOf("takeOff").size(), 6);
        EXPECT_GT(settled, 6 * 90);
    }
}

TEST(ShapeClips, TheTableHasNoClipForABirdThatSitsOrAPersonWhoStands) {
    const auto rowsOf = [](const World& world) {
        Presenter presenter;
        return csvRows(CsvTable::Agents, presenter, Frame(world), 0);
    };
    const auto firstRowOf = [&](const World& world) { return rowsOf(world).substr(0, rowsOf(world).find('\n')); };
    const auto hasNoClip = [&](const World& world) { return firstRowOf(world).find(",,,,") != std::string::npos; };
    Trial trial(perchingScene("bird"));
    trial.runTo(600, [&] { ASSERT_EQ(hasNoClip(trial.world()), trial.velocity() == Vec3(0)); });
    EXPECT_FALSE(trial.ticksOf("a.0 land").empty());
    EXPECT_TRUE(hasNoClip(run(coastingScene("walker", Vec3(0)), 5)));
    EXPECT_NE(firstRowOf(run(coastingScene("walker", {4, 0, 0}), 5)).find(",beat,"), std::string::npos);
}

TEST(ShapeClips, APersonStandsWalksOrRunsByItsSpeed) {
    const auto weightAt = [](float speed, std::uint32_t clip) {
        return weightOfClip(firstInstanceOf(run(coastingScene("walker", {speed, 0, 0}), 10)), clip);
    };
    EXPECT_EQ(weightAt(0, LeggedClip::Idle), 1);
    EXPECT_GT(weightAt(1.4F, LeggedClip::Walk), 0.9F);
    EXPECT_GT(weightAt(5, LeggedClip::Run), 0.9F);
}

TEST(ShapeClips, APlantedFootHardlySlides) {
    for (const auto& [speed, scale] : {std::pair(0.7F, 1.F), {1.4F, 1.F}, {2.5F, 1.F}, {4.5F, 1.F}, {2.8F, 2.F}}) {
        Trial trial(coastingScene("walker", {speed, 0, 0}, scale));
        std::vector<Vec3> last = drawnVerticesOf(trial.runTo(5).world());
        std::vector<float> slides;
        trial.runTo(75, [&, ground = -0.37F * scale] {
            const std::vector<Vec3> now = drawnVerticesOf(trial.world());
            const auto lowest =
                std::size_t(std::ranges::min_element(now, {}, [](Vec3 point) { return point.y; }) - now.begin());
            EXPECT_GT(now[lowest].y, ground * 1.05F);
            if (now[lowest].y < ground * 0.97F) slides.push_back(60 * std::abs(now[lowest].x - last[lowest].x));
            last = now;
        });
        ASSERT_GT(slides.size(), 20) << speed;
        std::ranges::sort(slides);
        EXPECT_LT(slides[slides.size() * 2 / 3], 0.1F * speed) << speed;
    }
}

TEST(ShapeClips, NorDoesItUnderKeysOnItsScaleOrUnderALayer) {
    const LoadedScene walking =
        edited(edited(coastingScene("walker", {1.2F, 0, 0}), "a.agent.plane", R"("xz")"), "a.agent.radius", "0.3");
    const LoadedScene standing = edited(walking, "a.agent.velocity", "[0, 0, 0]");
    EXPECT_LT(usualSlideOf(edited(walking, "a.animation",
                                  R"({"tracks": [{"field": "appearance.scale", "keys": [[0, 1], [0.2, 2]]}]})")),
              0.15F);
    EXPECT_LT(usualSlideOf(edited(walking, "a.layers", R"({"layers": [{"id": "big", "members": [0], "scale": 2}]})")),
              0.15F);

    const char* moved = R"({"layers": [{"id": "aside", "members": [0], "offset": [3, 0, 0], "from": 0, "ease": 4}]})";
    EXPECT_LT(usualSlideOf(edited(standing, "a.layers", moved)), 0.15F);
    const ModelFolder folder;
    const std::string path = folder.write("take.covey-cache", "");
    writeCacheOf(standing, path, BakeRange{0, 180, 1}, {"a"});
    EXPECT_LT(usualSlideOf(edited(lockedTo(standing, "a", path), "a.layers", moved)), 0.15F);
}

TEST(ShapeClips, AFishBeatsFasterAsItSpeedsUpAndNeverSkips) {
    Trial trial(load(soloText(R"("agent": {"maxAcceleration": 1}, "appearance": {"shape": "fish"},
        "behavior": {"goals": [{"id": "go", "type": "wander", "speed": 5, "turnRate": 0}]})")));
    float last = firstInstanceOf(trial.world()).clips[0].phase;
    std::vector<float> steps;
    trial.runTo(400, [&] {
        const float now = firstInstanceOf(trial.world()).clips[0].phase;
        steps.push_back(glm::fract(now - std::exchange(last, now)));
    });
    EXPECT_GT(steps.back(), 2 * steps.front());
    EXPECT_LT(std::ranges::max(steps), 0.07F);
}

TEST(ShapeClips, AShapeChangesNoHash) {
    EXPECT_EQ(run(perchingScene("bird"), 300).hash(), run(perchingScene("dart"), 300).hash());
}

TEST(ShapeClips, ARiderKeepsPaceWithItsCarrier) {
    const LoadedScene scene =
        sceneOf({{"a", R"("agent": {"radius": 2, "velocity": [1.4, 0, 0]})"},
                 {"b", R"("appearance": {"shape": "walker", "scale": 0.74})", R"("parent": "a")"}});
    const auto strideAt = [&](int tick) {
        return drawListOf(run(scene, tick)).setOf(1, InstanceSet::Source::Appearance)->instances.at(0).clips[0].phase;
    };
    EXPECT_NEAR(glm::fract(strideAt(40) - strideAt(10)), 0.5F, 0.04F);
}

TEST(Picking, APersonIsHitOnItsHeadAsWellAsAtItsFeet) {
    const View view = Orbit{{0, 0.5F, 0}, 0, 0, 4}.view({800, 600});
    const Vec2 head = view.project({0, 3.4F * 0.37F, 0}).value_or(Vec2(0));
    EXPECT_TRUE(pick(drawListOf(startOf(coastingScene("walker", Vec3(0)))), {}, view, head));
    EXPECT_FALSE(pick(drawListOf(startOf(coastingScene("bird", Vec3(0)))), {}, view, head));
}

TEST(Picking, AScaledPersonIsHitFromItsFeetToItsHeadAndNotBelow) {
    const DrawList list = drawListOf(startOf(load(soloText(R"("transform": {"position": [0, 0.2, 0]},
        "agent": {"radius": 0.2, "plane": "xz"}, "appearance": {"shape": "walker", "scale": 1.86})"))));
    const View view = Orbit{{0, 0.9F, 0}, 0, 0, 4}.view({800, 600});
    for (const auto& [height, isHit] : {std::pair(-0.15F, false), {0.05F, true}, {1.72F, true}, {1.95F, false}})
        EXPECT_EQ(pick(list, {}, view, view.project({0, height, 0}).value_or(Vec2(0))).has_value(), isHit) << height;
}

}  // namespace covey::test
