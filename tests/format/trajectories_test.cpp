#include "tests/format/frozen.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// In meters. The pins are in double precision, and a run is in single.
constexpr float pinTolerance = 0.0002F;

TEST(FrozenTrajectories, OfLinearGoalsAndTheBlends) {
    const Value pins = json(frozenText("trajectories.json"));
    ASSERT_FALSE(pins.items().empty());
    Trial trial(frozenScene("linear"));
    for (const Value& pin : pins.items()) {
        trial.runTo(std::int64_t(pin["tick"].number()));
        const Vec3 position = trial.members(pin["entity"].text()).at(std::size_t(pin["index"].number())).position;
        const Value::Array& pinned = pin["position"].items();
        EXPECT_TRUE(
            isNear(position, {pinned.at(0).number(), pinned.at(1).number(), pinned.at(2).number()}, pinTolerance))
            << pin;
    }
}

TEST(FrozenTrajectories, OfTheFlag) {
    constexpr std::size_t middle = 10 * 32 + 16;
    EXPECT_TRUE(isNear(clothStateOf(run(frozenScene("flag"), 100)).position.at(middle), {16.13322, 0.64101, 10.02182},
                       pinTolerance));
}

}  // namespace
}  // namespace covey::test
