#include <condition_variable>

#include <gtest/gtest.h>

#include "app/transport/simulation_thread.h"
#include "core/run/recording.h"
#include "tests/support/scenes.h"

namespace covey::test {

namespace {

/// More ticks than any test could wait for.
constexpr std::int64_t neverEnding = 1'000'000'000;

LoadedScene smallFlock() {
    return load(soloText(R"("spawner": {"count": 12}, "emitter": {"rate": 10}, "controller": {},
        "properties": {"values": [{"id": "pace", "value": 4}]}, "agent": {"maxSpeed": "$pace"},
        "behavior": {"goals": [{"id": "roam", "type": "wander"}, {"id": "apart", "type": "separate"}]})"));
}

/// Stands in for the window: reports queue up, and are read on the test's thread.
class Window {
public:
    explicit Window(const LoadedScene& scene)
        : thread(std::make_unique<SimulationThread>(
              std::size_t{1} << 20U,
              SimulationThread::Listener{
                  [this](Report report) { receive(reports_, std::move(report)); },
                  [this](PredictedTrails prediction) { receive(predictions_, std::move(prediction)); }})) {
        post(request::Open{scene});
    }
    ~Window() { thread.reset(); }

    std::uint64_t post(Request request, ViewOptions options = {}) const {
        return thread->queue().post(std::move(request), std::move(options));
    }

    /// Reads every report up to the first that follows this request, as the window would while the thread runs on.
    Report reportOf(std::uint64_t serial) {
        while (true) {
            Report report = next(reports_);
            EXPECT_GE(report.status.serial, std::exchange(lastSerial_, report.status.serial));
            EXPECT_TRUE(!report.drawList || membersOf(*report.drawList).size() == 12);
            if (report.status.serial >= serial) return report;
        }
    }

    Report settledAfter(Request request) {
        const std::uint64_t serial = post(std::move(request));
        while (true)
            if (Report report = reportOf(serial); report.status.work == RunStatus::Work::None) return report;
    }

    PredictedTrails nextPrediction() { return next(predictions_); }
    /// Returns once the thread has taken up a request that it will never finish.
    void keepBusy() { reportOf(post(request::Step{neverEnding})); }

private:
    template <class T>
    void receive(std::deque<T>& queue, T item) {
        const std::lock_guard lock(mutex_);
        queue.push_back(std::move(item));
        arrived_.notify_all();
    }

    template <class T>
    T next(std::deque<T>& queue) {
        std::unique_lock lock(mutex_);
        arrived_.wait(lock, [&] { return !queue.empty(); });
        T item = std::move(queue.front());
        queue.pop_front();
        return item;
    }

    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<Report> reports_;
    std::deque<PredictedTrails> predictions_;
    std::uint64_t lastSerial_ = 0;

public:
    std::unique_ptr<SimulationThread> thread;
};

constexpr request::Step stepOnce{1};

}  // namespace

TEST(SimulationThread, RequestsFromTwoThreadsAddUpAndNoneIsLost) {
    const LoadedScene scene = smallFlock();
    Window window(scene);
    const auto stepOften = [&] {
        for (int step = 0; step < 100; ++step, std::this_thread::yield()) window.post(stepOnce);
    };
    std::thread other(stepOften);
    stepOften();
    other.join();
    EXPECT_EQ(window.settledAfter(stepOnce).totals.hash, run(scene, 201).hash());
}

TEST(SimulationThread, ARestartCutsShortTheTicksInProgress) {
    const LoadedScene scene = smallFlock();
    Window window(scene);
    for (int round = 0; round < 10; ++round) {
        window.keepBusy();
        EXPECT_EQ(window.settledAfter(request::Restart()).status.tick, 0);
        EXPECT_EQ(window.settledAfter(stepOnce).totals.hash, run(scene, 1).hash());
    }
}

TEST(SimulationThread, ASeekAfterAStreamOfEditsAndPlayShowsAFreshRun) {
    const LoadedScene scene = smallFlock();
    Window window(scene);
    LoadedScene latest = scene;
    for (int edit = 1; edit <= 30; ++edit) {
        latest = edited(scene, "a.agent.mass", std::to_string(edit));
        const ViewOptions options{
            .previewed = {"a"}, .watch = {{"a"}, std::nullopt, 0.2F}, .subject = {"a", 3}, .isProfiled = edit % 2 == 0};
        const std::uint64_t serial = window.post(request::Edit{latest, edit % 4 == 0}, options);
        // It reads one picture while the next is being made.
        window.post(request::Advance{0.05, 1, neverEnding});
        if (edit % 7 == 0) window.post(request::Seek{edit}, options);
        if (edit % 11 == 0) window.post(request::Restart(), options);
        if (edit % 3 == 2) window.reportOf(serial);
    }
    for (const std::int64_t tick : {90, 20, 70})
        EXPECT_EQ(window.settledAfter(request::Seek{tick}).totals.hash, run(latest, tick).hash());
}

TEST(SimulationThread, ALongPreRollReportsItsProgressAndGivesWayToAnEdit) {
    const LoadedScene scene = smallFlock();
    Window window(edited(edited(scene, "settings.preRoll", "600"), "settings.tickRate", "10000"));
    const RunStatus first = window.reportOf(1).status;
    EXPECT_EQ(first.work, RunStatus::Work::PreRolling);
    EXPECT_GT(first.shareDone, 0);
    EXPECT_GT(window.reportOf(1).status.shareDone, first.shareDone);
    window.post(request::Edit{scene});
    EXPECT_EQ(window.settledAfter(stepOnce).totals.hash, run(scene, 1).hash());
}

TEST(SimulationThread, InputComesBackAsARecordingWhileTheRunGoesOn) {
    Window window(smallFlock());
    window.settledAfter(stepOnce);
    window.post(command::SetControl{"a", {.move = {1, 0, 0}}});
    window.post(command::SetProperty{"a", "pace", 2});
    const Report report = window.settledAfter(request::GetRecording());
    window.post(command::SetControl{"a"});
    window.keepBusy();
    const Value saved = json(writeRecording(report.recording->log));
    EXPECT_EQ(saved["controls"], json(R"([{"tick": 1, "entity": "a", "move": [1, 0, 0]}])"));
    EXPECT_EQ(saved["properties"], json(R"([{"tick": 1, "entity": "a", "property": "pace", "value": 2}])"));
}

TEST(SimulationThread, TheFutureIsReportedAsItGrowsAndComesTrue) {
    const LoadedScene scene = smallFlock();
    Window window(scene);
    window.post(request::Refresh(), {.watch = {{"a"}, 0, 1}});
    PredictedTrails prediction = window.nextPrediction();
    while (prediction.trails.at(0).size() <= 60) prediction = window.nextPrediction();
    EXPECT_EQ(prediction.trails[0].back(), membersOf(run(scene, 60))[0].position);
}

TEST(SimulationThread, AnotherThreadCanEndItMidRunAndItsPicturesLiveOn) {
    const LoadedScene scene = smallFlock();
    for (int round = 0; round < 12; ++round) {
        Window window(scene);
        const std::shared_ptr<const DrawList> shown = window.settledAfter(stepOnce).drawList;
        if (round % 3 == 1) window.keepBusy();
        if (round % 3 == 2) window.post(request::Refresh(), {.watch = {{"a"}, std::nullopt, 1e5F}});
        std::thread([&] { window.thread.reset(); }).join();
        EXPECT_EQ(membersOf(*shown), membersOf(run(scene, 1)));
    }
}

}  // namespace covey::test
