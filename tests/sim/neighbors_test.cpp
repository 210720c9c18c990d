#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/workers.h"
#include "core/sim/compile/compile.h"
#include "core/sim/context/tick_context.h"
#include "core/sim/goals/flocking/flocking_fields.h"
#include "core/sim/neighbors/neighbor_sums.h"
#include "tests/support/near.h"
#include "tests/support/scenes.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// Clumps of any shape and density, some flat, some on one point and some very far away.
std::string randomSpawner(Random& random) {
    std::string points;
    for (int clump = int(random.between(1, 4)); clump > 0; --clump) {
        const Vec3 center = random.inCube() * (random.unit() < 0.2F ? 1e6F : 8.F);
        const Vec3 half = glm::max(random.inCube() * 12.F + 6.F, Vec3(0));
        for (int count = int(random.between(1, 150)); count > 0; --count) {
            const Vec3 p = center + random.inCube() * half;
            points += fmt::format("{}[{}, {}, {}]", points.empty() ? "" : ", ", p.x, p.y, p.z);
        }
    }
    return fmt::format(R"("spawner": {{"shape": "points", "speed": 2, "points": [{}]}})", points);
}

LoadedScene randomScene(int seed, bool wraps = false) {
    Random random(seed, "neighbors", "test");
    const std::array amongs{"[]", R"(["b"])", R"(["a", "b"])"};
    const std::array kinds{"all", "radius", "nearest", "radius", "nearest", "radius", "nearest"};
    const std::string look =
        fmt::format(R"("neighbors": "{}", "count": {}, "viewAngle": {}, "among": {})", kinds.at(seed % 7),
                    1 + seed * 7 % 64, seed % 2 == 0 ? 360 : random.between(20, 340), amongs.at(seed % 3));
    const float radius = random.between(0.3F, 9);
    const std::string own = randomSpawner(random);
    LoadedScene scene = load(
        sceneText(fmt::format(R"({{"id": "a", "components": {{{0}, "behavior": {{"order": "{1}", "goals": [
        {{"id": "s", "type": "separate", "radius": {2}, {4}}}, {{"id": "l", "type": "align", "radius": {3}, {4}}}]}}}}}},
        {{"id": "b", "components": {{{5}}}}})",
                              own, seed % 5 == 0 ? "inTurn" : "together", radius,
                              random.unit() < 0.5F ? radius : random.between(0.3F, 9), look, randomSpawner(random))));
    if (!wraps) return scene;
    // Some are narrower than the radius, some flat, and all leave agents outside.
    const Vec3 size = glm::max(random.inCube() * 20.F + 18.F, Vec3(0));
    return edited(
        scene, "a.bounds",
        fmt::format(R"({{"mode": "wrap", "center": [1, 0, -2], "size": [{}, {}, {}]}})", size.x, size.y, size.z));
}

struct Expected {
    float count = 0;
    glm::dvec3 offset{0};
    glm::dvec3 flow{0};
    glm::dvec3 repulsion{0};
    double scale = 1;           ///< Of the offsets, for the tolerance.
    double closeness = 1;       ///< Of the repulsions, for the tolerance.
    bool isBorderline = false;  ///< A neighbor is so near the cone's edge that rounding decides.
};

struct Candidate {
    float squared;
    MemberId id;
    Vec3 offset;
    Vec3 velocity;
};

/// The shortest way, if the first flock's bounds wrap and hold both.
Vec3 offsetBetween(const WorldState& world, Vec3 from, Vec3 to) {
    const std::optional<Bounds>& box = world.flocks[0].parameters.bounds;
    if (!box) return to - from;
    Vec3 shortest = to - from;
    for (int axis = 0; axis < 3; ++axis) {
        const float size = box->size[axis];
        if (size == 0) continue;
        if (std::max(std::abs(from[axis] - box->center[axis]), std::abs(to[axis] - box->center[axis])) > size / 2)
            return to - from;
        shortest[axis] = to[axis] - size * std::round(shortest[axis] / size) - from[axis];
    }
    return shortest;
}

Expected bruteForce(const WorldState& world, const NeighborQuery& query, std::size_t slot) {
    const Members& own = world.flocks[0].before;
    Expected sums;
    std::vector<Candidate> seen;
    for (const std::size_t flock : world.plan->groups[query.group]) {
        const Members& others = world.flocks[flock].before;
        for (std::size_t other = 0; other < others.count(); ++other) {
            const Vec3 d = offsetBetween(world, own[Members::Position][slot], others[Members::Position][other]);
            if ((flock == 0 && other == slot) || lengthSquared(d) >= query.radius * query.radius) continue;
            const float cosine = d == Vec3(0) ? 1 : glm::dot(glm::normalize(d), own[Members::Heading][slot]);
            if (query.cosHalfView && std::abs(cosine - *query.cosHalfView) < 1e-5F) sums.isBorderline = true;
            if (query.cosHalfView && cosine < *query.cosHalfView) continue;
            seen.push_back({lengthSquared(d),
                            {std::uint32_t(flock), world.flocks[flock].index[other]},
                            d,
                            others[Members::Velocity][other]});
        }
    }
    if (query.nearest > 0) {
        std::ranges::sort(seen, {}, [](const Candidate& other) { return std::pair(other.squared, other.id); });
        seen.resize(std::min(seen.size(), query.nearest));
    }
    for (const auto& [squared, id, d, velocity] : seen) {
        sums.count += 1;
        sums.offset += d;
        sums.flow += velocity;
        sums.scale += glm::length(d);
        if (d == Vec3(0)) continue;
        sums.repulsion -= d / squared;
        sums.closeness += 1 / glm::length(d);
    }
    return sums;
}

void expectBruteForce(const WorldState& world, const Batch& batch, const NeighborQuery& query,
                      const NeighborSums& sums) {
    for (std::size_t i = 0; i < batch.count; ++i) {
        const Expected expected = bruteForce(world, query, batch.first + i);
        if (expected.isBorderline) continue;
        ASSERT_EQ(sums.count[i], expected.count);
        ASSERT_TRUE(isNear(sums.offset.view()[i], expected.offset, float(1e-5 * expected.scale)));
        ASSERT_TRUE(!query.flow || isNear(sums.flow.view()[i], expected.flow, 1e-5F * (2 * expected.count + 2)));
        ASSERT_TRUE(!query.needsRepulsion ||
                    isNear(sums.repulsion.view()[i], expected.repulsion, float(1e-5 * expected.closeness)));
    }
}

/// Begins a tick of a copy of the world, and checks all the first flock's sums. `context` has its guesses from the
/// last.
void expectBruteForce(WorldState world, TickContext& context) {
    NeighborCache cache;
    Stopwatch unused;
    context.survey(world, Workers::none(), unused);
    const FlockPlan& plan = world.plan->flocks[0];
    Flock& flock = world.flocks[0];
    const std::size_t size = plan.order == Order::InTurn ? 1 : batchSize;
    for (std::size_t first = 0; first < flock.count(); first += size) {
        const Batch batch{.plan = &plan,
                          .parameters = &flock.parameters,
                          .flock = &flock,
                          .first = first,
                          .count = std::min(size, flock.count() - first),
                          .simd = bestSimdLevel(),
                          .context = &context};
        cache.clear(batch, unused);
        for (std::size_t query = 0; query < flock.parameters.queries.size(); ++query)
            ASSERT_NO_FATAL_FAILURE(
                expectBruteForce(world, batch, flock.parameters.queries[query], cache.sumsOf(batch, query)));
    }
}

/// They rush through each other, and some die and come back elsewhere.
LoadedScene rushingFlock(int count) {
    return sceneOf({{"a", filled(R"("spawner": {"count": %1, "size": [30, 30, 30], "speed": 5},
        "agent": {"maxSpeed": 20},
        "behavior": {"goals": [{"id": "s", "type": "separate", "neighbors": "nearest"},
                               {"id": "l", "type": "align", "weight": 0.01, "neighbors": "nearest"}]},
        "stateMachine": {"states": [{"id": "alive"}, {"id": "gone", "onEnter": [{"id": "d", "type": "despawn"}]}],
                         "transitions": [{"from": "alive", "to": "gone", "when": [{"type": "closerThan", "target": "pit", "distance": 2}]}]})",
                                 count)},
                    {"pit", R"("transform": {})"}});
}

}  // namespace

TEST(Neighbors, AgreeWithBruteForceOnRandomScenes) {
    // So each scene begins with the guesses that another has left.
    TickContext context;
    for (int seed = 1; seed <= 210; ++seed)
        ASSERT_NO_FATAL_FAILURE(expectBruteForce(startOf(randomScene(seed, seed > 105)).state(), context)) << seed;
}

TEST(Neighbors, TheNearestAreExactWhileTheLastTicksOrderAndDistancesAreUsed) {
    World world = startOf(rushingFlock(300));
    Stepper stepper({1});
    TickContext context;
    int ticksInOrder = 0;
    for (int tick = 0; tick < 30; ++tick) {
        stepper.tick(world);
        ticksInOrder += world.state().flocks[0].ticksInOrder > 0 ? 1 : 0;
        ASSERT_NO_FATAL_FAILURE(expectBruteForce(world.state(), context)) << tick;
    }
    EXPECT_GT(ticksInOrder, 10);
    EXPECT_LT(world.agentCount(), 300);
}

TEST(Neighbors, ALargeFlockHasTheSameBitsOnAnyThreadsAndWithoutItsGuesses) {
    const LoadedScene scene = rushingFlock(9000);
    const std::string expected = run(scene, 12, {1}).hash();
    EXPECT_EQ(run(scene, 12, {3, SimdLevel::Scalar}).hash(), expected);
    World world = startOf(scene);
    for (int tick = 0; tick < 12; ++tick) Stepper({2}).tick(world);
    EXPECT_EQ(world.hash(), expected);
}

TEST(Neighbors, AFlyerKeepsItsNearestForItsReactionTimeAndSeesThemMove) {
    const LoadedScene birds =
        edited(loadFile("resources/presets/starlings.covey.json"), "starlings.spawner.count", "300");
    World world = run(birds, 30);
    Stepper stepper({1});
    int looks = 0;
    for (int tick = 0; tick < 27; ++tick) {
        WorldState next = world.state();
        TickContext context;
        Stopwatch unused;
        context.survey(next, Workers::none(), unused);
        Flock& flock = next.flocks[0];
        const Batch batch{.plan = flock.plan,
                          .parameters = &flock.parameters,
                          .flock = &flock,
                          .count = flock.count(),
                          .simd = bestSimdLevel(),
                          .context = &context};
        NeighborCache cache;
        cache.clear(batch, unused);
        const std::size_t query = known(flock.parameters.copiedQuery);
        const NeighborSums& sums = cache.sumsOf(batch, query);
        int asTheNearest = 0;
        for (std::size_t slot = 0; slot < batch.count; ++slot) {
            Vec3 offset(0);
            for (const std::uint32_t other : std::span(flock.keptNeighbors).subspan(7 * slot, 7))
                offset += flock.before[Members::Position][other] - batch.position(slot);
            ASSERT_EQ(sums.offset.view()[slot], offset);
            asTheNearest +=
                glm::distance(glm::dvec3(offset), bruteForce(next, flock.parameters.queries[query], slot).offset) < 1e-3
                    ? 1
                    : 0;
        }
        const bool isLook = !context.neighbors().hasKeptNeighbors(0);
        looks += isLook ? 1 : 0;
        ASSERT_GE(asTheNearest, isLook ? 300 : 150) << tick;
        stepper.tick(world);
    }
    EXPECT_THAT(looks, testing::AllOf(testing::Ge(9), testing::Lt(14)));
    EXPECT_EQ(run(edited(birds, "starlings.flight.reactionTime", "0"), 5).state().flocks[0].keptNeighbors.size(), 0);
}

TEST(Neighbors, GiveTheSameBitsAtEveryWidthOnRandomScenes) {
    for (int seed = 1; seed <= 40; ++seed) {
        const LoadedScene scene = randomScene(seed, seed > 20);
        ASSERT_EQ(run(scene, 5, {1, SimdLevel::Scalar}).hash(), run(scene, 5).hash()) << seed;
    }
}

TEST(Neighbors, AFlockCrossesAWrapWhole) {
    Trial trial(sceneOf(
        {{"a",
          R"("spawner": {"count": 80, "size": [8, 0, 8]}, "agent": {"minSpeed": 3, "velocity": [4, 0, 0], "plane": "xz"},
        "bounds": {"mode": "wrap"}, "behavior": {"goals": [{"id": "s", "type": "separate"}, {"id": "l", "type": "align"},
        {"id": "c", "type": "cohere", "neighbors": "all"}]})"}}));
    trial.runTo(120).runTo(1800, [&] {
        Vec3 sum(0);
        for (const MemberState& member : trial.members()) sum += glm::normalize(member.velocity);
        ASSERT_GT(glm::length(sum) / 80, 0.95F) << trial.tick();
    });
}

TEST(Neighbors, OnlyNaturalGoalsSeeAcrossAWrap) {
    const auto speedWith = [](const char* goal) {
        return membersOf(
                   run(sceneOf({{"a", filled(R"("spawner": {"shape": "points", "points": [[19.8, 0, 0], [-19.8, 0, 0]]},
            "bounds": {"mode": "wrap"}, "behavior": {"goals": [{"id": "g", %1}]})",
                                             goal)}}),
                       1))[0]
            .velocity.x;
    };
    EXPECT_LT(speedWith(R"("type": "separate")"), 0);
    EXPECT_LT(speedWith(R"("type": "avoidAgents")"), 0);
    EXPECT_EQ(speedWith(R"("type": "separate", "response": "linear")"), 0);
}

TEST(Neighbors, AFarAgentAddsNoCellsAndNoCandidates) {
    struct Cost {
        std::size_t cells = 0;
        double candidates = 0;
    };
    const auto costOf = [](const Members& members) {
        Workers workers(1);
        Grid grid;
        Members sorted;
        grid.sort(members, 3, sorted, workers);
        std::vector<std::uint32_t> cells(members.count());
        grid.cellsOf(members[Members::Position], cells);
        Cost cost{grid.cellCount()};
        Grid::Runs runs;
        for (const std::uint32_t cell : cells)
            for (const Grid::Run run : grid.runsNear(cell, cell, 3, runs)) cost.candidates += run.end - run.begin;
        return cost;
    };
    for (const char* size : {"[70, 70, 70]", "[300, 0, 300]"}) {
        const World world = run(load(soloText(fmt::format(R"("spawner": {{"count": 20000, "size": {}}})", size))), 0);
        Members members = world.state().flocks[0].now;
        const Cost near = costOf(members);
        members[Members::Position].set(0, {1e6F, -1e6F, 1e6F});
        const Cost far = costOf(members);
        EXPECT_EQ(far.cells, near.cells) << size;
        EXPECT_LT(far.candidates, near.candidates * 1.01) << size;
        EXPECT_LT(near.candidates / 20000, 50) << size;
    }
}

}  // namespace covey::test
