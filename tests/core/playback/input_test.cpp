#include <gmock/gmock.h>
#include "core/playback/driving.h"
#include "core/playback/orbit.h"
#include "core/playback/playback.h"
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

std::string problemsWith(std::string_view text) {
    return describe(readRecording(text, drivable().scene, *drivable().resolved).problems());
}

std::string hashOfReplay(const LoadedScene& scene, const Recording& recording, std::int64_t ticks) {
    Playback replayed(scene.resolved, {1},
                      Replay(scene.scene, *readRecording(writeRecording(recording), scene.scene, *scene.resolved)));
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
    const Placement eye = Frame(trial.world()).placeOf(1);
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
    Playback live(scene.resolved, {1}, Replay(scene.scene));
    Random random(1, "hands", "test");
    for (int round = 0; round < 2; ++round) {
        live.restart();
        for (int frame = 0; frame < 200; ++frame) {
            live.control({{random.inCube()}, 0, "a"});
            if (random.unit() < 0.2F) live.tune({0, "a", "pace", random.between(-1, 5)});
            live.advance(random.between(0, 0.04F), 1000);
        }
        EXPECT_EQ(hashOfReplay(scene, live.recording(), live.world().tick), live.world().hash());
        EXPECT_NE(hashOfReplay(scene, {live.recording().controls, {}}, live.world().tick), live.world().hash());
    }
    const std::string played = writeRecording(live.recording());
    live.restart();
    EXPECT_EQ(writeRecording(live.recording()), played);
}

TEST(Input, AReplayIgnoresTheUserUntilItEndsAndBeginsAgainOnARestart) {
    const LoadedScene scene = drivable();
    const Recording script{{{{{1, 0, 0}}, 50, "a"}}, {{20, "a", "pace", 4}}};
    Playback playback(scene.resolved, {1}, Replay(scene.scene, script));
    for (int round = 0; round < 2; ++round) {
        playback.control({{{0, 0, 1}}, 0, "a"});
        playback.runTo(90);
        EXPECT_EQ(playback.world().hash(), hashOfReplay(scene, script, 90));
        playback.control({{{0, 0, 1}}, 0, "a"});
        playback.runTo(99);
        EXPECT_GT(membersOf(playback.world())[0].velocity.z, 0);
        playback.restart();
    }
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
    EXPECT_THAT(problemsWith(start + R"("control": []})"), HasSubstr("warning: control: "));
}

}  // namespace covey::test
