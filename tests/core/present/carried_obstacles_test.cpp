#include <gmock/gmock.h>

#include "core/present/presenter.h"
#include "core/present/view/orbit.h"
#include "core/present/view/picking.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// Three members, each with a crate 2 m above it. The one that is near the mark switches its crate off.
LoadedScene cratesScene() {
    return sceneOf({{"a", R"("spawner": {"shape": "points", "points": [[-3, 0, 0], [0, 0, 0], [3, 0, 0]], "speed": 0},
        "agent": {"radius": 0.1}, "obstacle": {"size": [1, 1, 1]},
        "stateMachine": {"states": [{"id": "on"},
                {"id": "off", "onEnter": [{"type": "switch", "component": "obstacle", "on": false}]}],
            "transitions": [{"from": "on", "to": "off", "when": [{"type": "closerThan", "target": "mark", "distance": 1}]}]})"},
                    {"b", R"("transform": {"position": [0, 2, 0]}, "obstacle": {})", R"("parent": "a")"},
                    {"mark", R"("transform": {"position": [-3, 0, 0]})"}});
}

}  // namespace

TEST(CarriedObstacles, EachMemberShowsItsOwnUnlessItHasSwitchedItOff) {
    const DrawList list = drawListOf(run(cratesScene(), 3));
    const std::vector<const Instance*> own = inOrderOfIndexes(*list.setOf(0, InstanceSet::Source::Obstacle));
    const InstanceSet& riding = *list.setOf(1, InstanceSet::Source::Obstacle);
    ASSERT_EQ(own.size(), 3);
    ASSERT_EQ(riding.instances.size(), 3);
    for (const Instance& crate : riding.instances) {
        EXPECT_TRUE(isNear((crate.pose * riding.local).origin, {3 * float(crate.index) - 3, 2, 0}));
        EXPECT_EQ(own.at(crate.index)->isVisible, crate.index != 0);
    }
}

TEST(CarriedObstacles, AnyOfThemCanBePicked) {
    const DrawList list = drawListOf(run(cratesScene(), 3));
    const View view = Orbit{{0, 0, 0}, 0, 0, 10}.view({1600, 1200});
    const auto pickAt = [&](Vec3 point) { return pick(list, {}, view, view.project(point).value_or(Vec2(0))); };
    EXPECT_EQ(pickAt({3.4F, 0.4F, 0.5F}).value_or(Pick{}).member, 2);
    EXPECT_EQ(pickAt({3, 2, 0.5F}).value_or(Pick{}).entity, 1);
    EXPECT_FALSE(pickAt({-3.4F, 0.4F, 0.5F}));
}

}  // namespace covey::test
