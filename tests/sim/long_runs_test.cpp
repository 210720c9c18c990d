// Times and counts that a float could not keep.

#include <gmock/gmock.h>

#include "core/sim/world/world_state.h"
#include "tests/support/trial.h"

namespace covey::test {

namespace {

TEST(LongRuns, ADayLongTimerEndsOnItsTick) {
    // It skips to the last minute, and returns how many ticks that takes.
    const auto lastMinuteOf = [](int seconds) {
        World world = run(sceneOf({{"a", filled(R"("agent": {}, "stateMachine": {"states": [{"id": "a"}, {"id": "b"}],
            "transitions": [{"from": "a", "to": "b", "when": [{"type": "timeInState", "seconds": %1}]}]})",
                                                seconds)}},
                                  R"({"tickRate": 240})"),
                          1);
        Flock& flock = world.state().flocks[0];
        const auto record = [&]() -> StateRecord& { return flock.now[known(flock.plan->machine).column][0]; };
        record().ticks += (seconds - 60) * 240;
        for (Stepper stepper({1}); record().state == 0 && world.tick() < 20'000;) stepper.tick(world);
        return world.tick();
    };
    EXPECT_EQ(lastMinuteOf(60), 60 * 240 + 1);
    EXPECT_EQ(lastMinuteOf(86'400), lastMinuteOf(60));
}

TEST(LongRuns, ACounterCountsOnesInTheMillionsAndTenthsExactly) {
    for (const auto& [start, step, end] : {std::array{"20000000", "1", "20000010"}, {"0", "0.1", "1"}}) {
        Trial trial(sceneOf({{"a", filled(R"("agent": {}, "stateMachine": {"counters": [{"id": "n", "start": %1}],
            "states": [{"id": "a", "onEnter": [{"type": "addToCounter", "counter": "n", "value": %2}]}, {"id": "b"}, {"id": "won"}],
            "transitions": [{"from": "b", "to": "won", "when": [{"type": "counter", "counter": "n", "is": "atLeast", "value": %3}]},
                            {"from": "a", "to": "b"}, {"from": "b", "to": "a"}]})",
                                          start, step, end)}}));
        EXPECT_EQ(trial.runTo(100).states(), "won") << start;
        EXPECT_EQ(trial.ticksOf("enter b").size(), 10) << start;
    }
}

TEST(LongRuns, ALongStayOnAPerchLastsAsLongAsItSays) {
    Trial trial(sceneOf(
        {{"a", R"("agent": {}, "behavior": {"goals": [{"id": "g", "type": "land", "target": "b", "stay": 3000}]})"},
         {"b", ""}}));
    trial.runTo(std::int64_t{3010} * 60);
    EXPECT_EQ(trial.ticksOf("takeOff").at(0) - trial.ticksOf("land").at(0), 3000 * 60);
}

}  // namespace

}  // namespace covey::test
