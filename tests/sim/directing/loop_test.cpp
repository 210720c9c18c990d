#include <numbers>

#include "core/base/random.h"
#include "core/geometry/solid.h"
#include "core/sim/loop/cyclic_solver.h"
#include "tests/sim/directing/shots.h"

namespace covey::test {
namespace {

using testing::HasSubstr;

LoadedScene amongObstacles(int birds, int seed = 1) {
    std::vector<EntityText> entities{{"a", birdsOf(birds, R"(, "bounds": {"size": [60, 24, 60], "center": [0, 16, 0]})",
                                                   R"(, {"id": "o", "type": "avoidObstacles", "weight": 3})")}};
    for (const auto& [position, shape, size] : {std::tuple{"10, 15, 0", "cylinder", "6, 30, 6"},
                                                {"-14, 12, 10", "box", "8, 24, 8"},
                                                {"0, 18, -16", "sphere", "12, 12, 12"},
                                                {"-8, 10, -2", "box", "1, 20, 10"},
                                                {"16, 15, 18", "cylinder", "4, 30, 4"}})
        entities.push_back({filled("o%1", entities.size()),
                            filled(R"("transform": {"position": [%1]}, "obstacle": {"shape": "%2", "size": [%3]})",
                                   position, shape, size)});
    return sceneOf(entities, filled(R"({"duration": 20, "preRoll": 8, "loop": true, "seed": %1})", seed));
}

/// What a run shows from tick 0 until a second after its duration, measured apart from the solver's own report.
struct Flight {
    Flight(const LoadedScene& scene, const std::string& id) {
        const std::int64_t period = scene.resolved->settings.lastTick();
        std::vector<Solid> solids;
        for (const ResolvedEntity& entity : scene.resolved->entities)
            if (const std::optional<Obstacle>& obstacle = entity->obstacle)
                if (const std::optional<Solid> solid = Solid::placed(*obstacle, entity.start)) solids.push_back(*solid);
        Trial trial(scene);
        first = trial.runTo(0).members(id);
        std::array<std::vector<MemberState>, 2> earlier{first, first};
        trial.runTo(period + 60, [&] {
            const std::vector<MemberState> now = trial.members(id);
            for (std::size_t at = 0; at < now.size() && trial.tick() > 1; ++at) {
                // From positions, so that velocities which hid a jump would not pass.
                const Vec3 step = now[at].position - earlier[1][at].position;
                speed = std::max(speed, 60 * glm::length(step));
                acceleration = std::max(acceleration,
                                        3600 * glm::distance(step, earlier[1][at].position - earlier[0][at].position));
                inside +=
                    std::ranges::count_if(solids, [&](const Solid& solid) { return solid.contains(now[at].position); });
            }
            if (trial.tick() == period) last = now;
            if (trial.tick() <= period && trial.tick() % 30 == 15) addMeans(now, earlier[1]);
            earlier = {earlier[1], now};
        });
        problems = describe(trial.world().problems());
    }

    void addMeans(const std::vector<MemberState>& members, const std::vector<MemberState>& earlier) {
        Vec3 headings(0);
        for (const MemberState& own : members) {
            float nearest = everywhere;
            for (const MemberState& other : members)
                if (&other != &own) nearest = std::min(nearest, glm::distance(own.position, other.position));
            spacing += nearest;
            headings += glm::normalize(own.position - earlier[&own - members.data()].position);
        }
        order += glm::length(headings);
    }

    std::vector<MemberState> first;
    std::vector<MemberState> last;
    float speed = 0;
    float acceleration = 0;
    std::int64_t inside = 0;
    double spacing = 0;
    double order = 0;
    std::string problems;
};

void expectSeamless(const LoadedScene& scene, const std::string& id, float maxSpeed, float maxAcceleration) {
    const Flight looped(scene, id);
    const Flight free(edited(scene, "settings.loop", "false"), id);
    EXPECT_EQ(looped.problems, "");
    ASSERT_EQ(looped.last.size(), looped.first.size());
    for (std::size_t at = 0; at < looped.first.size(); ++at) {
        ASSERT_TRUE(isNear(looped.last[at].position, looped.first[at].position, 1e-3F));
        ASSERT_TRUE(isNear(looped.last[at].velocity, looped.first[at].velocity, 1e-2F));
    }
    EXPECT_FALSE(isNear(free.last[0].position, free.first[0].position, 1));
    EXPECT_LE(looped.speed, 1.02F * maxSpeed);
    EXPECT_LE(looped.acceleration, 1.5F * maxAcceleration);
    EXPECT_EQ(looped.inside, 0);
    EXPECT_NEAR(looped.spacing / free.spacing, 1, 0.2);
    EXPECT_NEAR(looped.order / free.order, 1, 0.2);
}

TEST(Loop, ClosesFiveHundredBirdsAmongObstacles) { expectSeamless(amongObstacles(500, 3), "a", 10, 14); }

TEST(Loop, ClosesTheHarborsGulls) {
    expectSeamless(loadFile("resources/scenes/harbor.covey.json"), "gulls", 13 * 1.15F, 12);
}

/// All that moves in a picture, as points: members' places and wing tips, particles and cloth.
std::vector<Vec3> pointsOf(const DrawList& list) {
    std::vector<Vec3> points;
    for (const InstanceSet& set : list.sets)
        for (const Instance* member : inOrderOfIndexes(set)) {
            points.push_back(member->pose.point({1, 0, 1}));
            const float angle = 2 * std::numbers::pi_v<float> * member->clips[0].phase;
            points.emplace_back(std::cos(angle), std::sin(angle),
                                member->clips[0].weight + float(member->clips[0].clip.value_or(0)));
        }
    for (const ClothSurface& cloth : list.cloths)
        points.insert(points.end(), cloth.positions.begin(), cloth.positions.end());
    for (const ParticleSet& set : list.particles) {
        Vec3 sum(0);
        for (const SeenParticle& particle : set.particles) sum += particle.position * particle.color.a * particle.size;
        points.push_back(sum / 100.F);
    }
    return points;
}

TEST(Loop, WingsClothAndSmokeRepeatAndMoveNoMoreAtTheSeamThanElsewhere) {
    Trial trial(loadFile("resources/scenes/harbor.covey.json"));
    const std::vector<Vec3> first = pointsOf(drawListOf(trial.runTo(0).world()));
    std::vector<Vec3> last = first;
    std::vector<float> steps;
    trial.runTo(2400, [&] {
        const std::vector<Vec3> now = pointsOf(drawListOf(trial.world()));
        steps.push_back(0);
        for (std::size_t at = 0; at < now.size(); ++at) steps.back() += glm::distance(now[at], last[at]);
        for (std::size_t at = 0; at < now.size() && trial.tick() % 1200 == 0; ++at)
            ASSERT_TRUE(isNear(now[at], first[at], 1e-3F)) << at << " at " << trial.tick();
        last = now;
    });
    for (const std::size_t tick : {1199, 1200, 1201}) EXPECT_LT(steps[tick], 1.3F * steps[tick - 4]);
}

TEST(Loop, GivesTheSameBitsOnAnyNumberOfThreadsAndAfterASeek) {
    const LoadedScene scene = edited(amongObstacles(40), "settings.duration", "8");
    Runner one(scene, {}, {{1, SimdLevel::Scalar}});
    Runner other(scene, {}, {{3}, 1U << 22U});
    one.runTo(500);
    other.runTo(700);
    other.seek(500);
    EXPECT_EQ(one.world().hash(), other.world().hash());
    EXPECT_EQ(one.world().seams().size(), 1);
}

TEST(Loop, StaysALoopOnceItIsLocked) {
    const ModelFolder folder;
    const std::string path = folder.write("take.covey-cache", "");
    const LoadedScene scene = edited(amongObstacles(10), "settings.duration", "8");
    writeCacheOf(scene, path);
    EXPECT_TRUE(areSameRows(csvOf(edited(lockedTo(scene, "a", path), "settings.seed", "9")), csvOf(scene)));
    Trial trial(lockedTo(scene, "a", path));
    const std::vector<MemberState> early = trial.runTo(100).members();
    EXPECT_EQ(trial.runTo(580).members(), early);
    EXPECT_EQ(describe(trial.world().problems()), "");
}

TEST(Loop, KeepsAFormedShapeSharp) {
    const LoadedScene scene = sceneOf(
        {{"a",
          birdsOf(
              80,
              R"(, "bounds": {"size": [40, 24, 40], "center": [0, 16, 0]}, "animation": {"tracks": [{"field": "behavior.goals.f.weight",
    "keys": [[0, 0, "hold"], [1, 1, "hold"], [8, 0]]}]})",
              R"(, {"id": "f", "type": "form", "target": "word"})")},
         {"word", R"("transform": {"position": [0, 16, 0]}, "text": {"value": "GO"})"}},
        R"({"duration": 16, "loop": true})");
    const std::vector<MemberState> looped = Trial(scene).runTo(450).members();
    const std::vector<MemberState> free = Trial(edited(scene, "settings.loop", "false")).runTo(450).members();
    for (std::size_t at = 0; at < free.size(); ++at)
        EXPECT_TRUE(isNear(looped[at].position, free[at].position, 0.2F)) << at;
}

TEST(Loop, RefusesWhatCannotLoopAndSaysWhy) {
    const auto problemsOf = [](const std::string& components) {
        const Result<LoadedScene> scene = loadScene(soloText(components, R"({"duration": 4, "loop": true})"));
        return describe(promoted(scene.problems(), Severity::Mistake)) +
               describe(Trial(*scene).runTo(1).world().problems());
    };
    EXPECT_THAT(problemsOf(R"("agent": {}, "controller": {})"),
                HasSubstr("error: a.controller: what a player steers cannot loop"));
    EXPECT_THAT(problemsOf(R"("emitter": {"lifetime": 9})"), HasSubstr("error: a.emitter.lifetime"));
    EXPECT_THAT(
        problemsOf(
            R"("animation": {"tracks": [{"field": "transform.position", "keys": [[0, [0, 0, 0]], [4, [1, 0, 0]]]}]})"),
        HasSubstr("transform.position differs at 0 s and at 4 s"));
    EXPECT_THAT(problemsOf(R"("spawner": {"count": 9, "rate": 1}, "agent": {})"),
                HasSubstr("error: a: it cannot loop: a member is born or removed"));
    EXPECT_THAT(
        problemsOf(R"("agent": {"minSpeed": 20, "maxSpeed": 20, "maxAcceleration": 1, "velocity": [20, 0, 0]})"),
        HasSubstr("error: a: it cannot loop: member 0 would"));
    EXPECT_THAT(problemsOf(R"("spawner": {"count": 200000}, "agent": {})"), HasSubstr("600000 members times seconds"));
}

TEST(CyclicSolver, UndoesItsMatrix) {
    Random random = Random().of(3);
    for (const std::size_t size : {6, 7, 50}) {
        std::vector<glm::dvec3> wanted(size);
        for (glm::dvec3& point : wanted) point = {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        std::vector<glm::dvec3> values(size);
        for (std::size_t row = 0; row < size; ++row) {
            const auto pairAt = [&](std::size_t apart) {
                return wanted[(row + apart) % size] + wanted[(row + size - apart) % size];
            };
            values[row] = 40.0 * (pairAt(2) - 4.0 * pairAt(1) + 6.0 * wanted[row]) +
                          3.0 * (2.0 * wanted[row] - pairAt(1)) + 0.01 * wanted[row];
        }
        CyclicSolver(size, 40, 3, 0.01).solve(values);
        for (std::size_t row = 0; row < size; ++row) EXPECT_LT(glm::distance(values[row], wanted[row]), 1e-9);
    }
}

}  // namespace
}  // namespace covey::test
