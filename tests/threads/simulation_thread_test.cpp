#include "app/stage/simulation_thread.h"

#include <gtest/gtest.h>

#include <deque>

#include "app/stage/picture.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

using Request = SimulationThread::Request;
using Report = SimulationThread::Report;

/// More ticks than any test could wait for.
constexpr std::int64_t neverEnding = 1'000'000'000;

/// One batch and one emitter, so that no pass goes to TBB's threads, whose locks TSan cannot see.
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
              std::size_t{1} << 20U, [this](const Report& report) { receive(reports_, report); },
              [this](const std::shared_ptr<const Future>& future) { receive(futures_, future); },
              [this](double share) { receive(preRolls_, share); })) {
        post([&](Request& request) {
            request.scene = scene.resolved;
            request.replay = Replay(scene.scene);
        });
    }
    ~Window() { thread.reset(); }

    std::uint64_t post(const std::function<void(Request&)>& change) const { return thread->post(change); }

    /// Reads every report up to that of this request, as the window would while the thread runs on.
    Report reportOf(std::uint64_t serial) {
        while (true) {
            Report report = next(reports_);
            EXPECT_GT(report.serial, std::exchange(lastSerial_, report.serial));
            EXPECT_EQ(report.picture->world->hash().size(), 16);
            if (report.serial >= serial) return report;
        }
    }
    std::shared_ptr<const World> worldAfter(const std::function<void(Request&)>& change) {
        return reportOf(post(change)).picture->world;
    }
    std::shared_ptr<const Future> nextFuture() { return next(futures_); }
    double nextPreRoll() { return next(preRolls_); }

    /// Returns once the thread has taken up a request that it will never finish.
    void keepBusy() const {
        post([](Request& request) { request.steps = neverEnding; });
        for (bool isWaiting = true; isWaiting; std::this_thread::yield())
            post([&](const Request& request) { isWaiting = request.steps.has_value(); });
    }

private:
    template <class T>
    void receive(std::deque<T>& queue, const T& item) {
        const std::lock_guard lock(mutex_);
        queue.push_back(item);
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
    std::deque<std::shared_ptr<const Future>> futures_;
    std::deque<double> preRolls_;
    std::uint64_t lastSerial_ = 0;

public:
    std::unique_ptr<SimulationThread> thread;
};

void stepOnce(Request& request) { request.steps = request.steps.value_or(0) + 1; }

void restart(Request& request) {
    request.restarts = true;
    request.steps.reset();
}

/// A seek is worked toward for a moment, and asked for again until it is there.
std::string hashAfterSeeking(Window& window, std::int64_t tick) {
    while (true)
        if (const auto world = window.worldAfter([&](Request& request) { request.seekTo = tick; }); world->tick == tick)
            return world->hash();
}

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
    EXPECT_EQ(window.worldAfter(stepOnce)->hash(), run(scene, 201).hash());
}

TEST(SimulationThread, ARestartCutsShortTheTicksInProgress) {
    const LoadedScene scene = smallFlock();
    Window window(scene);
    for (int round = 0; round < 10; ++round) {
        window.keepBusy();
        EXPECT_EQ(window.worldAfter(restart)->tick, 0);
        EXPECT_EQ(window.worldAfter(stepOnce)->hash(), run(scene, 1).hash());
    }
}

TEST(SimulationThread, ASeekAfterAStreamOfEditsAndPlayShowsAFreshRun) {
    const LoadedScene scene = smallFlock();
    Window window(scene);
    LoadedScene latest = scene;
    std::uint64_t earlier = 0;
    for (int edit = 1; edit <= 30; ++edit) {
        latest = edited(scene, "a.agent.mass", std::to_string(edit));
        const std::uint64_t serial = window.post([&](Request& request) {
            request.scene = latest.resolved;
            request.seconds += 0.05;
            request.lastTick = neverEnding;
            request.isProfiled = edit % 2 == 0;
            request.previewed = {"a"};
            request.watch = {{"a"}, std::nullopt, 0.2F};
            if (edit % 7 == 0) request.seekTo = edit;
            if (edit % 11 == 0) restart(request);
        });
        // It reads one picture while the next is being made.
        if (edit % 3 == 1) earlier = serial;
        if (edit % 3 == 2 && window.reportOf(earlier).serial > earlier) window.post(stepOnce);
    }
    window.worldAfter(stepOnce);
    for (const std::int64_t tick : {90, 20, 70}) EXPECT_EQ(hashAfterSeeking(window, tick), run(latest, tick).hash());
}

TEST(SimulationThread, ALongPreRollReportsItsProgressAndGivesWayToAnEdit) {
    const LoadedScene scene = smallFlock();
    Window window(edited(edited(scene, "settings.preRoll", "600"), "settings.tickRate", "10000"));
    const double first = window.nextPreRoll();
    EXPECT_GT(first, 0);
    EXPECT_GT(window.nextPreRoll(), first);
    window.post([&](Request& request) { request.scene = scene.resolved; });
    EXPECT_LT(window.reportOf(1).picture->world->tick, 0);
    EXPECT_EQ(window.worldAfter(stepOnce)->hash(), run(scene, 1).hash());
}

TEST(SimulationThread, InputComesBackAsARecordingWhileTheRunGoesOn) {
    Window window(smallFlock());
    window.worldAfter(stepOnce);
    const Report report = window.reportOf(window.post([](Request& request) {
        request.controls.push_back({{.move = {1, 0, 0}}, 0, "a"});
        request.tunings.push_back({0, "a", "pace", 2});
        request.wantsRecording = true;
    }));
    window.post([](Request& request) { request.controls.push_back({{}, 0, "a"}); });
    window.keepBusy();
    ASSERT_EQ(report.recording->controls.size(), 1);
    EXPECT_EQ(report.recording->controls[0].tick, 1);
    EXPECT_EQ(report.recording->properties.at(0).value, 2);
}

TEST(SimulationThread, TheFutureIsReportedAsItGrowsAndComesTrue) {
    const LoadedScene scene = smallFlock();
    Window window(scene);
    window.post([](Request& request) { request.watch = {{"a"}, 0, 1}; });
    std::shared_ptr<const Future> future = window.nextFuture();
    while (future->trails.at(0).size() <= 60) future = window.nextFuture();
    EXPECT_EQ(future->trails[0].back(), membersOf(run(scene, 60))[0].position);
}

TEST(SimulationThread, AnotherThreadCanEndItMidRunAndItsPicturesLiveOn) {
    const LoadedScene scene = smallFlock();
    for (int round = 0; round < 12; ++round) {
        Window window(scene);
        const std::shared_ptr<const World> shown = window.worldAfter(stepOnce);
        if (round % 3 == 1) window.keepBusy();
        if (round % 3 == 2) window.post([](Request& request) { request.watch = {{"a"}, std::nullopt, 1e5F}; });
        std::thread([&] { window.thread.reset(); }).join();
        EXPECT_EQ(shown->hash(), run(scene, 1).hash());
    }
}

}  // namespace covey::test
