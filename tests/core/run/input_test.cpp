#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/present/driving.h"
#include "core/present/view/orbit.h"
#include "core/run/clock.h"
#include "core/run/recording.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_json.h"
#include "core/sim/frame.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using testing::HasSubstr;

LoadedScene drivable(std::string_view mode = "keys") {
    return sceneOf(
        {{"a",
          filled(
              R"("properties": {"values": [{"id": "pace", "value": 2}]}, "agent": {"minSpeed": 0, "maxSpeed": "$pace", "plane": "xz"},
        "controller": {"mode": "%1", "buttons": [{"id": "fire", "keys": ["space"]}]})",
              mode)},
         {"eye", R"("transform": {"position": [0, 5, 9]}, "camera": {"follow": "a", "lookAt": "a", "lag": 0.1})"}});
}

std::string problemsWith(std::string_view text) { return describe(readRecording(text, drivable()).problems()); }

std::string hashOfReplay(const LoadedScene& scene, const CommandLog& log, std::int64_t ticks) {
    Runner replayed(scene, *readRecording(writeRecording(log), scene));
    replayed.runTo(ticks);
    return replayed.world().hash();
}

}  // namespace

TEST(Input, KeysDriveAtTopSpeedAndLettingGoStops) {
    Trial trial(drivable(), R"({"entity": "a", "move": [1, 1, -1]}, {"tick": 100, "entity": "a"})");
    EXPECT_TRUE(isNear(trial.runTo(100).velocity(), Vec3(1, 0, -1) * std::sqrt(2.F), 1e-3F));
    EXPECT_TRUE(isNear(trial.runTo(160).velocity(), Vec3(0), 1e-3F));
}

TEST(Input, AnAgentComesToRestUnderThePointerAndACameraKeepsUp) {
    Trial trial(drivable("pointer"), R"({"entity": "a", "pointer": [3, 7, -4]})");
    EXPECT_TRUE(isNear(trial.runTo(500).position(), {3, 0, -4}, 1e-3F));
    const AffineTransform eye = Frame(trial.world()).placeOf(1);
    EXPECT_TRUE(isNear(eye.origin, {3, 5, 5}, 1e-3F));
    EXPECT_TRUE(isNear(eye.z, glm::normalize(Vec3(0, 5, 9)), 1e-3F));
}

TEST(Input, HandsMeanWhatTheViewShows) {
    for (const float pitch : {0.F, -40.F, -90.F}) {
        const View view = Orbit{.target = {}, .yaw = 90, .pitch = pitch}.view({800, 600});
        const Control control = controlOf(drivable().resolved->entities[0], {{"Up", "D", "E", "Space"}, {}}, view);
        EXPECT_TRUE(isNear(control.move, Vec3(-1, 0, -1) / std::sqrt(2.F))) << pitch;
        EXPECT_THAT(control.buttons, testing::ElementsAre("fire"));
    }
    const View view = Orbit{.target = {}}.view({800, 600});
    EXPECT_TRUE(isNear(controlOf(drivable("pointer").resolved->entities[0], {{}, view.project({4, 0, 2})}, view)
                           .pointer.value_or(Vec3(0)),
                       {4, 0, 2}, 1e-3F));
}

TEST(Input, WhatIsPlayedLiveReplaysExactlyFromItsFileAlsoAfterARestart) {
    const LoadedScene scene = drivable();
    Runner live(scene);
    DisplayClock clock;
    Random random(1, "hands", "test");
    for (int round = 0; round < 2; ++round) {
        live.restart();
        for (int frame = 0; frame < 200; ++frame) {
            live.queue({"a", {random.inCube()}});
            if (random.unit() < 0.2F) live.apply(command::SetProperty{"a", "pace", random.between(-1, 5)});
            clock.advance(live, random.between(0, 0.04F), 1000);
        }
        EXPECT_EQ(hashOfReplay(scene, live.recording().log, live.world().tick()), live.world().hash());
        CommandLog controls = live.recording().log;
        std::erase_if(controls, [](const LoggedCommand& logged) { return changesScene(logged.command); });
        EXPECT_NE(hashOfReplay(scene, controls, live.world().tick()), live.world().hash());
    }
    const std::string played = writeRecording(live.recording().log);
    live.restart();
    EXPECT_EQ(writeRecording(live.recording().log), played);
}

TEST(Input, AReplayIgnoresTheUserUntilItEndsAndBeginsAgainOnARestart) {
    const LoadedScene scene = drivable();
    const CommandLog script{{20, command::SetProperty{"a", "pace", 4}}, {50, command::SetControl{"a", {{1, 0, 0}}}}};
    Runner runner(scene, script);
    for (int round = 0; round < 2; ++round) {
        runner.queue({"a", {{0, 0, 1}}});
        runner.runTo(90);
        EXPECT_EQ(runner.world().hash(), hashOfReplay(scene, script, 90));
        runner.queue({"a", {{0, 0, 1}}});
        runner.runTo(99);
        EXPECT_GT(membersOf(runner.world())[0].velocity.z, 0);
        runner.restart();
    }
}

TEST(Input, EditsDuringPlayReplayOnTheSceneAsItWasAndAsItIs) {
    const LoadedScene first = edited(loadFile("resources/scenes/feeding.covey.json"), "settings.preRoll", "0");
    LoadedScene scene = first;
    Runner live(scene);
    const auto change = [&](Result<Scene> next) {
        live.runTo(live.world().tick() + 25);
        ASSERT_TRUE(next) << describe(next.problems());
        scene = load(writeScene(*next));
        live.edit(scene);
    };
    change(withField(scene.scene, "birds.agent.maxSpeed", Value(5)));
    change(withField(scene.scene, "birds.spawner.count", Value(17)));
    Scene larger = scene.scene;
    larger.entities.emplace_back(json(R"({"id": "rock", "components": {"obstacle": {"size": [9, 9, 9]}}})"));
    change(larger);
    change(withField(scene.scene, "birds.stateMachine", std::nullopt));
    change(withField(scene.scene, "birds.agent.maxSpeed", Value(7)));
    live.runTo(200);

    const std::string watched = live.world().hash();
    const auto expectReplaysOn = [&](const std::vector<LoadedScene>& versions) {
        std::vector<Scene> scenes;
        std::ranges::transform(versions, std::back_inserter(scenes), &LoadedScene::scene);
        for (const LoadedScene& version : versions)
            EXPECT_EQ(hashOfReplay(version, live.recording().replayingOn(scenes), 200), watched);
    };
    expectReplaysOn({first, scene, edited(first, "birds.agent.mass", "3")});
    EXPECT_NE(run(scene, 200).hash(), watched);
    EXPECT_EQ(hashOfReplay(scene, live.recording().withoutEdits(), 200), run(scene, 200).hash())
        << "an export runs the edited scene";
    EXPECT_FALSE(live.recording().isEarlier);

    live.seek(199);
    EXPECT_EQ(live.world().hash(), run(scene, 199).hash());
    live.edit(scene = edited(scene, "birds.appearance.color", R"("#ff0000")"));
    live.seek(100);
    live.edit(scene = edited(scene, "settings.seed", "77"));
    live.runTo(20);
    expectReplaysOn({first, scene});
    EXPECT_TRUE(live.recording().isEarlier);

    live.edit(edited(scene, "birds.agent.mass", "3"));
    live.runTo(40);
    EXPECT_EQ(hashOfReplay(first, live.recording().replayingOn({&first.scene, 1}), 40), live.world().hash())
        << "a new take replaces it";
}

TEST(Input, ABadFileIsExplained) {
    const std::string start = R"({"format": "covey-input", "version": 1, )";
    EXPECT_THAT(problemsWith(soloText("")), HasSubstr("format: this is not a Covey input recording"));
    EXPECT_THAT(problemsWith(R"({"format": "covey-input", "version": 2})"), HasSubstr("is version 2"));
    EXPECT_THAT(problemsWith(start + R"("controls": [{"tick": -1, "entity": "a"}]})"),
                HasSubstr("error: controls.0.tick"));
    EXPECT_THAT(problemsWith(start + R"("controls": [{"entity": "eye"}]})"), HasSubstr("error: controls.0.entity"));
    EXPECT_THAT(problemsWith(start + R"("controls": [{"entity": "a", "buttons": ["jump"]}]})"),
                HasSubstr(R"(no button "jump")"));
    EXPECT_THAT(problemsWith(start + R"("properties": [{"entity": "a", "property": "pace", "value": -1}]})"),
                HasSubstr("error: properties.0: a.agent.maxSpeed"));
    EXPECT_THAT(problemsWith(start + R"("edits": [{"tick": 3, "set": {"a.agent.mass": -1}}]})"),
                HasSubstr("error: edits.0: a.agent.mass"));
    EXPECT_THAT(problemsWith(start + R"("edits": [{"tick": 3, "set": {"settings.seed": 4}}]})"),
                HasSubstr("only at tick 0"));
    EXPECT_THAT(problemsWith(start + R"("edits": [{"set": 4}]})"), HasSubstr("error: edits.0.set"));
    EXPECT_THAT(problemsWith(start + R"("control": []})"), HasSubstr("warning: control: "));
}

}  // namespace covey::test
