#include <gmock/gmock.h>

#include "core/assets/posed_mesh.h"
#include "core/io/import/models/agent_import.h"
#include "core/present/presenter.h"
#include "core/scene/scene_json.h"
#include "tests/support/gltf_draft.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {

using testing::ElementsAre;

class AnimatedAgents : public testing::Test {
public:
    /// Each clip lasts a second, and moves the one joint.
    std::string modelWith(std::initializer_list<const char*> clips, const std::string& stem = "") {
        draft.set("nodes", R"([{"name": "Body", "children": [1]}, {"mesh": 0}])").set("skins", R"([{"joints": [0]}])");
        draft.file.erase("animations");
        for (const char* clip : clips) draft.animate(clip, 0, "translation", {0, 1}, {0, 0, 0, 0, 1, 0});
        return draft.writeTo(folder, stem);
    }
    static std::string nameOf(const InstanceSet& set, std::optional<std::uint32_t> clip) {
        return clip ? set.model->clips.at(*clip).name : "rest";
    }
    static std::vector<std::string> namesInUse(const InstanceSet& set) {
        std::vector<std::string> names;
        names.reserve(set.clips.size());
        for (const std::uint32_t clip : set.clips) names.push_back(nameOf(set, clip));
        return names;
    }
    static InstanceSet setOf(const std::string& model, std::string_view components, std::string_view look = "") {
        return drawListOf(
                   run(load(soloText(filled(R"(%1, "appearance": {"model": "%2"%3})", components, model, look))), 2))
            .sets.at(0);
    }
    static std::string played(const std::string& model, std::string_view agent, std::string_view look = "") {
        const InstanceSet set = setOf(model, filled(R"("agent": {%1})", agent), look);
        return nameOf(set, set.instances.at(0).clips[0].clip);
    }

    /// The clips that the first member plays in turn. It fails the test if any weight jumps, or a clip is not listed.
    static std::vector<std::string> playlistOf(const LoadedScene& scene, int ticks) {
        Trial trial(scene);
        std::vector<std::string> list;
        std::map<std::string, float> last;
        for (int tick = 1; tick <= ticks; ++tick) {
            const InstanceSet set = *drawListOf(trial.runTo(tick).world()).membersOf(0);
            std::map<std::string, float> weights;
            for (const ClipSample& sample : set.instances.at(0).clips) {
                weights[nameOf(set, sample.clip)] += sample.weight;
                if (sample.clip) {
                    EXPECT_THAT(set.clips, testing::Contains(*sample.clip));
                }
            }
            for (const auto& [name, weight] : last) EXPECT_NEAR(weights[name], weight, 0.09F) << name << " at " << tick;
            last = weights;
            const std::string name = nameOf(set, set.instances.at(0).clips[0].clip);
            if (list.empty() || list.back() != name) list.push_back(name);
        }
        return list;
    }

    ModelFolder folder;
    GltfDraft draft;
};

TEST_F(AnimatedAgents, WithNoClipNamedItTakesTheOneThatSuitsItsMotion) {
    const std::string all = modelWith({"Rig|Attack_Run", "Rig|Death", "Rig|Idle_HitReact", "Rig|Idle",
                                       "Rig|Walking_Backwards", "Rig|Walking_A", "Rig|Gallop", "Rig|FastFlying"});
    const std::string walker = R"("radius": 0.3, "plane": "xz", "velocity": )";
    EXPECT_EQ(played(all, walker + "[0, 0, 0]"), "Rig|Idle");
    EXPECT_EQ(played(all, walker + "[1.3, 0, 0]"), "Rig|Walking_A");
    EXPECT_EQ(played(all, walker + "[4, 0, 0]"), "Rig|Gallop");
    EXPECT_EQ(played(all, ""), "Rig|FastFlying");
    EXPECT_EQ(played(all, "", R"(, "clip": "Rig|Death")"), "Rig|Death");
    EXPECT_EQ(played(all, "", R"(, "clip": "misspelled")"), "Rig|FastFlying");
    EXPECT_EQ(played(all, "", R"(, "clip": "*")"), "");
    EXPECT_EQ(played(modelWith({"Bite", "swim"}), ""), "swim");
    EXPECT_EQ(played(modelWith({"die", "Take 001"}), ""), "Take 001");
    EXPECT_EQ(played(modelWith({"Attack", "Death"}), ""), "rest");
}

TEST_F(AnimatedAgents, OnlyTheClipsInUseAreListed) {
    const std::string model = modelWith({"Attack", "Cheer", "Idle", "Walk", "Run", "Fly"});
    EXPECT_THAT(namesInUse(setOf(model, R"("agent": {"plane": "xz"})")), ElementsAre("Idle", "Walk", "Run"));
    EXPECT_THAT(namesInUse(setOf(model, R"("agent": {})")), ElementsAre("Fly"));
    EXPECT_THAT(namesInUse(setOf(
                    model, R"("agent": {}, "stateMachine": {"states": [{"id": "a"}, {"id": "b", "clip": "Attack"}]})",
                    R"(, "clip": "Cheer")")),
                ElementsAre("Attack", "Cheer"));
}

TEST_F(AnimatedAgents, AFlyerGlidesDownAndBeatsToClimb) {
    const std::string model = modelWith({"Fly", "Soar"});
    const auto beatingToward = [&](int height) {
        const LoadedScene scene = sceneOf({{"a", filled(R"("agent": {}, "flight": {}, "appearance": {"model": "%1"},
                "behavior": {"goals": [{"id": "g", "type": "seek", "target": "mark"}]})",
                                                        model)},
                                           {"mark", filled(R"("transform": {"position": [0, %1, 1000]})", height)}});
        const InstanceSet set = drawListOf(run(scene, 400)).sets.at(0);
        const std::array<ClipSample, 2>& clips = set.instances.at(0).clips;
        EXPECT_EQ(nameOf(set, clips[0].clip) + nameOf(set, clips[1].clip), "FlySoar");
        return clips[0].weight;
    };
    EXPECT_EQ(beatingToward(800), 1);
    EXPECT_EQ(beatingToward(-800), 0);
}

TEST_F(AnimatedAgents, ASwimmerBendsIntoATurnWithClipsOfItsOwnOrNone) {
    // The quad's length is along X, and it has a vertex at each end and none between. So the ends tell the curve.
    const auto swayOfEnds = [&](const std::string& model, const char* forward, int side, double bending) {
        const LoadedScene scene = sceneOf(
            {{"a",
              filled(
                  R"("agent": {"radius": 1}, "swimming": {"bending": %3}, "appearance": {"model": "%1", "forward": "%2"},
                "behavior": {"goals": [{"id": "g", "type": "seek", "target": "mark"}]})",
                  model, forward, bending)},
             {"mark", filled(R"("transform": {"position": [%1, 0, 0]})", 1000 * side)}});
        const InstanceSet set = drawListOf(run(scene, 15)).sets.at(0);
        const ClipSample& bend = set.instances.at(0).clips[1];
        EXPECT_EQ(nameOf(set, bend.clip), "bend");
        EXPECT_THAT(set.clips,
                    testing::IsSupersetOf({set.instances.at(0).clips[0].clip.value_or(99), bend.clip.value_or(99)}));
        const PosedMesh::Shape shape = set.model->shapeAt(bend.clip.value_or(99), bend.phase);
        return bend.weight * (set.fit.point(shape.positions[0]).x + set.fit.point(shape.positions[1]).x);
    };
    const std::string still = draft.writeTo(folder);
    for (const std::string& model : {still, modelWith({"Bite", "Swim"})})
        for (const char* forward : {"+x", "-x"}) {
            EXPECT_GT(swayOfEnds(model, forward, 1, 1), 0.1F) << forward;
            EXPECT_LT(swayOfEnds(model, forward, -1, 1), -0.1F) << forward;
            EXPECT_NEAR(swayOfEnds(model, forward, 1, 0), 0, 1e-5F) << forward;
        }
    const char* swimmer = R"("agent": {}, "swimming": {})";
    EXPECT_THAT(namesInUse(setOf(still, swimmer, R"(, "forward": "+x")")), ElementsAre("bend", "beat"));
    EXPECT_THAT(namesInUse(setOf(modelWith({"Bite", "Swim"}), swimmer, R"(, "forward": "+x")")),
                ElementsAre("Swim", "bend"));
    EXPECT_THAT(namesInUse(setOf(still, R"("agent": {})")), ElementsAre());
}

TEST_F(AnimatedAgents, SceneryPlaysItsThingsTogetherAndOneClipOfASkeleton) {
    draft.set("nodes", R"([{"name": "Body", "children": [1]}, {"mesh": 0}, {"name": "Mill", "mesh": 0}])")
        .set("skins", R"([{"joints": [0]}])")
        .animate("Attack", 0, "scale", {0, 1}, {1, 1, 1, 9, 9, 9})
        .animate("Idle", 0, "translation", {0, 1}, {0, 0, 0, 0, 0, 2})
        .animate("Turn", 2, "translation", {0, 1}, {0, 0, 0, 0, 0, -2});
    const InstanceSet set = setOf(draft.writeTo(folder), R"("transform": {})");
    ASSERT_THAT(set.clips, ElementsAre(0));
    const std::vector<Vec3> points = set.model->shapeAt(0, 0.5F).positions;
    EXPECT_THAT(points, testing::IsSupersetOf({Vec3(1, 2, 1), Vec3(1, 2, -1)}));
}

TEST_F(AnimatedAgents, EveryChangeOfStateFadesEvenFromAnyStateAndInQuickSuccession) {
    const LoadedScene scene = load(soloText(filled(R"("agent": {}, "appearance": {"model": "%1"}, "stateMachine": {
        "states": [{"id": "a"}, {"id": "b", "clip": "Cheer"}, {"id": "c", "clip": "Attack"}],
        "transitions": [{"id": "bc", "from": "b", "to": "c", "when": [{"type": "timeInState", "seconds": 0.1}]},
            {"id": "any", "from": "*", "to": "b", "when": [{"type": "timeInState", "seconds": 1}]}]})",
                                                   modelWith({"Attack", "Cheer", "Fly"}))));
    EXPECT_THAT(playlistOf(scene, 110), ElementsAre("Fly", "Cheer", "Attack"));
}

TEST_F(AnimatedAgents, PerchingAndTakingOffFade) {
    const LoadedScene scene = load(sceneText(filled(R"({"id": "a", "components": {"transform": {"position": [0, 2, 0]},
        "agent": {}, "appearance": {"model": "%1"},
        "behavior": {"goals": [{"id": "land", "type": "land", "target": "perch", "stay": 1, "away": 30}]}}},
        {"id": "perch", "components": {}})",
                                                    modelWith({"Fly", "Idle"}))));
    EXPECT_THAT(playlistOf(scene, 300), ElementsAre("Fly", "Idle", "Fly"));
}

TEST_F(AnimatedAgents, GaitsFadeAsItGathersSpeedAndTheRunIsTheSameWithoutAModel) {
    const std::string walker = R"("agent": {"radius": 0.3, "plane": "xz", "maxAcceleration": 1},
        "behavior": {"goals": [{"id": "go", "type": "wander", "speed": 4, "turnRate": 0}]})";
    const LoadedScene scene =
        load(soloText(walker + filled(R"(, "appearance": {"model": "%1"})", modelWith({"Idle", "Walk", "Run"}))));
    EXPECT_THAT(playlistOf(scene, 300), ElementsAre("Idle", "Walk", "Run"));
    EXPECT_EQ(run(scene, 100).hash(), run(load(soloText(walker)), 100).hash());
}

TEST_F(AnimatedAgents, OneThatStandsStillIdlesThoughItHasAClipSpeed) {
    const LoadedScene scene = load(soloText(filled(
        R"("agent": {"plane": "xz"}, "appearance": {"model": "%1", "clipSpeed": 1})", modelWith({"Idle", "Walk"}))));
    const auto phaseAt = [&](int tick) {
        return drawListOf(run(scene, tick)).sets.at(0).instances.at(0).clips[0].phase;
    };
    EXPECT_NEAR(std::fmod(phaseAt(31) - phaseAt(1) + 1, 1.F), 0.5, 0.05);
}

TEST_F(AnimatedAgents, AnImportedPersonInATPoseHasAPersonsHeightAndOneThingInEachHand) {
    // In centimeters: 300 from hand to hand, and as tall.
    draft
        .set("nodes", R"([{"mesh": 0, "scale": [150, 150, 150]}, {"name": "UpperArm.L"}, {"name": "Foot.L"},
        {"name": "handslot.l", "children": [5, 6]}, {"name": "handslot.r", "children": [7]},
        {"name": "Short Sword", "mesh": 0}, {"name": "Round Shield", "mesh": 0}, {"name": "Long Sword", "mesh": 0}])")
        .set("skins", R"([{"joints": [1, 2, 3, 4]}])");
    const Result<Scene> imported = importAgents(*testAssets(), draft.writeTo(folder), "a", "hero");
    EXPECT_THAT(describe(imported.problems()), testing::HasSubstr("hides the rest: Short Sword"));
    const LoadedScene scene = load(writeScene(*imported));
    const InstanceSet set = *drawListOf(run(scene, 60)).membersOf(0);
    EXPECT_EQ(set.model->rest.positions.size(), 18);
    for (const Instance& person : set.instances) {
        const Aabb box = set.model->bounds.placed(person.scaledPose() * set.local * set.fit);
        EXPECT_NEAR(box.low.y, 0, 0.01);
        EXPECT_NEAR(box.high.y, 1.75, 0.05);
    }
    float speeds = 0;
    for (const Instance& person : set.instances) speeds += glm::length(person.velocity);
    EXPECT_NEAR(speeds / float(set.instances.size()), 1.2, 0.3);
}

TEST_F(AnimatedAgents, AnImportedCreatureWalksFliesOrSwimsHeadFirst) {
    const auto importedAs = [&](const char* clip, const std::string& name) {
        draft
            .set("nodes", R"([{"name": "Head", "translation": [-4, 0, 0]}, {"name": "Tail", "translation": [4, 0, 0]},
            {"mesh": 0, "scale": [4, 1, 1]}, {"mesh": 0, "translation": [0, 0, 2]}])")
            .set("skins", R"([{"joints": [0, 1]}])");
        draft.file.erase("animations");
        draft.animate(clip, 3, "scale", {0, 1}, {1, 1, 1, 2, 2, 2});
        return load(writeScene(*importAgents(*testAssets(), draft.writeTo(folder), "a", name))).resolved;
    };
    const auto deer = importedAs("Gallop", "thing");
    EXPECT_TRUE(deer->entities[0]->agent.value_or(Agent{}).walks);
    EXPECT_EQ(deer->entities[0]->appearance.value_or(Appearance{}).forward, Forward::MinusX);
    for (const auto& [clip, name, swims] :
         {std::tuple{"Flying", "thing", false}, {"Swim", "thing", true}, {"Take 001", "BlueShark", true}}) {
        const auto scene = importedAs(clip, name);
        EXPECT_EQ(scene->entities[0]->swimming.has_value(), swims) << clip;
        EXPECT_EQ(scene->entities[0]->flight.has_value(), !swims) << clip;
        EXPECT_EQ(scene->settings.fogType == FogType::Water, swims) << clip;
    }
}

TEST_F(AnimatedAgents, ABirdWithNoNamedJointsFliesWithItsRoundEndFirst) {
    // Flat wings and a flat tail, and an upright head toward -Z.
    draft.set("nodes", R"([{"mesh": 0, "scale": [4, 1, 1], "rotation": [0.7071068, 0, 0, 0.7071068]},
        {"mesh": 0, "scale": [0.3, 0.3, 1], "translation": [0, 0, -1]}])");
    draft.file.erase("animations");
    draft.animate("Flying", 0, "translation", {0, 1}, {0, 0, 0, 0, 1, 0});
    const auto scene = load(writeScene(*importAgents(*testAssets(), draft.writeTo(folder), "a", "thing"))).resolved;
    EXPECT_EQ(scene->entities[0]->appearance.value_or(Appearance{}).forward, Forward::MinusZ);
}

}  // namespace covey::test
