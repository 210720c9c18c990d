#include <gtest/gtest.h>

#include "app/transport/simulation.h"
#include "app/transport/transport.h"
#include "tests/support/trial.h"

namespace covey::test {

namespace {

/// A Transport and its Simulation on one thread, so that a test says how much work is done between two actions.
class Transported : public testing::Test {
protected:
    Transported() { transport.open(scene); }

    /// Takes the requests that wait, and runs at most this many ticks.
    void work(int ticks) {
        RequestQueue::Batch batch = queue.take(false).value_or(RequestQueue::Batch{});
        for (Request& request : batch.requests) simulation.handle(std::move(request));
        report = simulation.work(batch.options, [&](auto /*taken*/) { return --ticks > 0; });
        report.status.serial = batch.serial;
        transport.receive(report.status);
    }

    void settle() {
        while (!transport.isSettled()) work(1000);
    }

    void playFor(int ticks) {
        transport.play();
        for (; ticks > 0; --ticks, work(1000)) transport.advance(1.0 / 60);
    }

    void pauseAt(std::int64_t tick) {
        transport.step(tick - transport.playheadTick());
        settle();
    }

    void edit(std::string_view path, std::string_view value) { transport.edit(scene = edited(scene, path, value)); }

    LoadedScene scene =
        sceneOf({{"a", R"("spawner": {"count": 12, "speed": 2}, "agent": {}, "appearance": {}, "controller": {},
        "behavior": {"goals": [{"id": "roam", "type": "wander"}, {"id": "near", "type": "cohere"}]})"},
                 {"rock", R"("transform": {"position": [0, 50, 0]}, "obstacle": {})"}});
    RequestQueue queue;
    Simulation simulation{std::size_t{1} << 24U, queue.interruption()};
    Transport transport{Transport::Mode::Editing, queue};
    Report report;
};

TEST_F(Transported, APausedEditShowsTheEditedSceneAtThePlayhead) {
    pauseAt(130);
    for (const auto& [path, value] : {std::pair{"a.transform.position", "[4, 0, 0]"},
                                      {"a.spawner.seed", "3"},
                                      {"a.behavior.goals.near.weight", "2"},
                                      {"settings.seed", "9"},
                                      {"settings.preRoll", "1"}}) {
        const std::string before = report.totals.hash;
        edit(path, value);
        settle();
        EXPECT_EQ(transport.playheadTick(), 130) << path;
        EXPECT_EQ(membersOf(*report.drawList), membersOf(run(scene, 130))) << path;
        EXPECT_NE(report.totals.hash, before) << path;
    }
    edit("settings.tickRate", "30");
    settle();
    EXPECT_EQ(report.totals.hash, run(scene, 65).hash());
}

TEST_F(Transported, MeanwhileTheOldPictureHasTheEditAndTheNextEditCancels) {
    pauseAt(130);
    const std::vector<MemberState> before = membersOf(*report.drawList);
    edit("rock.transform.position", "[1, 0, 0]");
    work(65);
    EXPECT_EQ(report.status.work, RunStatus::Work::Resimulating);
    EXPECT_EQ(report.status.shareDone, 0.5);
    EXPECT_EQ(report.drawList->tick, 130);
    EXPECT_EQ(report.drawList->poses[1].place.origin, Vec3(1, 0, 0));
    EXPECT_EQ(membersOf(*report.drawList), before);
    EXPECT_FALSE(transport.isSettled());
    EXPECT_FALSE(transport.cancelSeek()) << "Esc is for the drag that made the edit";

    edit("a.transform.position", "[4, 0, 0]");
    work(13);
    EXPECT_EQ(report.status.shareDone, 0.1);
    EXPECT_EQ(membersOf(*report.drawList), before);
    edit("a.appearance.color", R"("#ff0000")");
    transport.step(2);
    work(53);
    EXPECT_EQ(report.status.shareDone, 0.5);
    EXPECT_EQ(transport.playheadTick(), 132);
    settle();
    EXPECT_EQ(report.totals.hash, run(scene, 132).hash());
}

TEST_F(Transported, APausedEditOfAColorSimulatesNothing) {
    pauseAt(130);
    edit("a.appearance.color", R"("#ff0000")");
    work(1);
    EXPECT_TRUE(transport.isSettled());
    EXPECT_FALSE(report.msPerTick);
    EXPECT_EQ(report.drawList->membersOf(0)->instances.at(0).color.text(), "#ff0000");
}

TEST_F(Transported, APausedEditKeepsTheInputAndNewInputWaitsForThePlayhead) {
    playFor(20);
    transport.post(command::SetControl{"a", {.move = {1, 0, 0}}});
    playFor(20);
    pauseAt(40);
    edit("a.agent.mass", "2");
    work(10);
    edit("settings.seed", "2");
    transport.post(command::SetControl{"a"});
    settle();
    pauseAt(60);
    Runner expected(scene, {{20, command::SetControl{"a", {.move = {1, 0, 0}}}}, {40, command::SetControl{"a"}}});
    expected.runTo(60);
    EXPECT_EQ(report.totals.hash, expected.world().hash());
}

TEST_F(Transported, AnEditBeforeTheRunIsBackAtThePlayheadKeepsTheInput) {
    edit("settings.preRoll", "1");
    playFor(20);
    transport.post(command::SetControl{"a", {.move = {1, 0, 0}}});
    pauseAt(40);
    edit("a.agent.mass", "2");
    work(10);
    edit("a.appearance.color", R"("#ff0000")");
    transport.seek(0);
    settle();
    edit("a.agent.mass", "3");
    pauseAt(40);
    Runner expected(scene, {{20, command::SetControl{"a", {.move = {1, 0, 0}}}}});
    expected.runTo(40);
    EXPECT_EQ(report.totals.hash, expected.world().hash());
}

TEST_F(Transported, ARunThatWasDiscardedComesBackWithARestart) {
    edit("a.agent.mass", "2");
    pauseAt(40);
    simulation.discardRun();
    transport.post(request::GetRecording());
    settle();
    EXPECT_EQ(report.status.work, RunStatus::Work::OutOfMemory);
    EXPECT_TRUE(report.recording);
    transport.stop();
    pauseAt(10);
    EXPECT_EQ(report.totals.hash, run(scene, 10).hash());
}

TEST_F(Transported, AnEditDuringPlayCarriesOnAndIsRecorded) {
    playFor(30);
    edit("a.agent.mass", "5");
    playFor(30);
    transport.post(request::GetRecording());
    pauseAt(60);
    EXPECT_NE(report.totals.hash, run(scene, 60).hash());
    Runner replay(scene, report.recording->replayingOn({}));
    replay.runTo(60);
    EXPECT_EQ(replay.world().hash(), report.totals.hash);
    EXPECT_TRUE(report.recording->withoutEdits().empty());
}

TEST_F(Transported, ASeekShowsItsProgressAndCanBeCancelled) {
    transport.seek(10);
    work(100);
    EXPECT_TRUE(transport.isSeeking());
    EXPECT_EQ(transport.playheadTick(), 600);
    EXPECT_EQ(report.drawList->tick, 100);
    EXPECT_TRUE(transport.cancelSeek());
    settle();
    EXPECT_EQ(transport.playheadTick(), 100);
}

TEST_F(Transported, ALoopGoesBackAndPlaysOn) {
    transport.loop = {true, 0.5, 1};
    playFor(70);
    EXPECT_TRUE(transport.isPlaying());
    pauseAt(transport.playheadTick());
    EXPECT_EQ(report.totals.hash, run(scene, 39).hash());
}

TEST_F(Transported, TheQueueStaysShortWhileTheSimulationIsBusy) {
    transport.play();
    for (int frame = 1; frame <= 50; ++frame) {
        edit("a.agent.mass", std::to_string(frame));
        transport.advance(0.1);
    }
    EXPECT_EQ(queue.take(false).value_or(RequestQueue::Batch{}).requests.size(), 3);
}

}  // namespace
}  // namespace covey::test
