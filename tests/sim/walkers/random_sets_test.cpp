// Random rooms, doors, ramps, crates and sliding doors. Every walker that a flood fill says can arrive does, every one
// that it says cannot hears so, and none falls. COVEY_WALKER_SEEDS asks for more sets than the usual few.

#include <cstdlib>

#include <glm/trigonometric.hpp>

#include "core/base/random.h"
#include "tests/sim/walkers/flood_fill.h"
#include "tests/sim/walkers/sets.h"

namespace covey::test {
namespace {

class RandomSet {
public:
    static constexpr Vec2 size{17, 12};

    explicit RandomSet(int seed) : random_(Random().of(seed)) {
        turn_ = seed % 2 == 0 ? 0 : random_.between(0, 360);
        place_ = AffineTransform::from(random_.inCube() * Vec3(90, 0, 90), {0, turn_, 0}, Vec3(1));
        for (int column = 0; column <= 3; ++column)
            for (int row = 0; row < 2; ++row) addWall({1 + 5 * column, 3.5F + 5.F * float(row)}, 90, column % 3 != 0);
        for (int row = 0; row <= 2; ++row)
            for (int column = 0; column < 3; ++column) addWall({3.5F + 5.F * float(column), 1 + 5 * row}, 0, row == 1);
        for (int count = 0; count < 2; ++count) addDais();
        for (int count = 0; count < 7; ++count) {
            const float top = std::array{0.12F, 0.55F, 2.F}.at(random_.bits() % 3);
            add({anywhere(),
                 {random_.between(0.2F, 1.5F), random_.between(0.2F, 1.5F)},
                 random_.between(0, 180),
                 top,
                 top});
        }
    }

    Vec2 anywhere() { return {random_.between(1.2F, 15.8F), random_.between(1.2F, 10.8F)}; }
    Vec3 inWorld(Vec2 point, float height) const { return place_.point({point.x, height, point.y}); }
    Vec2 inSet(Vec3 position) const {
        const Vec3 local = place_.inverse().point(position);
        return {local.x, local.z};
    }

    std::vector<Prism> prisms;  ///< As they are once all has stopped moving.
    std::vector<EntityText> entities;

private:
    void add(const Prism& prism) {
        prisms.push_back(prism);
        // A ramp is a tilted slab, thick enough to reach the floor.
        const float tilt = std::atan2(prism.highTop - prism.lowTop, prism.size.x);
        const float middle = (prism.lowTop + prism.highTop) / 2;
        const Vec3 degrees(0, turn_ + prism.degrees, glm::degrees(tilt));
        const Vec3 down = AffineTransform::from({}, degrees, Vec3(1)).y * (-prism.highTop / 2);
        entities.push_back(blockAt(filled("o%1", entities.size()), inWorld(prism.center, middle) + down,
                                   {prism.size.x / std::cos(tilt), prism.highTop, prism.size.y}, degrees));
    }

    void addWall(Vec2 center, float degrees, bool mayHaveDoor) {
        const Vec2 along = degrees == 0 ? Vec2(1, 0) : Vec2(0, 1);
        const float width = mayHaveDoor ? std::array{0.F, 0.4F, 0.68F, 0.8F, 1.F, 1.6F}.at(random_.bits() % 6) : 0;
        const float door = random_.between(-1.3F, 1.3F);
        for (const float side : {-1.F, 1.F}) {
            const float post = door + side * width / 2;
            add({center + along * ((post + side * 2.6F) / 2), {std::abs(side * 2.6F - post), 0.2}, degrees});
        }
        if (width == 0 || random_.unit() > 0.3F) return;
        // A door that comes down before anyone can get to it, or that rises some seconds later.
        const bool shuts = random_.unit() < 0.5F;
        add({center + along * door, {width + 0.2F, 0.1}, degrees});
        if (!shuts) prisms.pop_back();
        const Vec2 at = center + along * door;
        const float start = shuts ? 0 : random_.between(1, 12);
        entities.back() = keyed(entities.back(), {{start, inWorld(at, shuts ? 4 : 1.25F)},
                                                  {start + (shuts ? 0.1F : 2), inWorld(at, shuts ? 1.25F : 4)}});
    }

    void addDais() {
        const Vec2 center(3.5F + 5.F * float(random_.bits() % 3), 3.5F + 5.F * float(random_.bits() % 2));
        add({center + Vec2(1.2, 0), {1.8, 2}, 0, 0.8F, 0.8F});
        add({center - Vec2(0.6, 0), {1.8, random_.between(0.7F, 2)}, 0, 0, 0.8F});
    }

    Random random_;
    float turn_ = 0;
    AffineTransform place_;
};

void checkSet(int seed, int& arrivals, int& refusals) {
    constexpr float radius = 0.25F;
    RandomSet set(seed);
    const FloodFill fill(set.prisms, RandomSet::size, 0.35F);
    std::vector<Vec2> places;
    while (places.size() < 13)
        if (const Vec2 place = set.anywhere(); fill.fits(place, 0.4F) && fill.heightAt(place) < 0.9F)
            places.push_back(place);
    const std::span starts = std::span(places).subspan(1);
    std::string points;
    for (const Vec2 place : starts)
        points += (points.empty() ? "" : ", ") + jsonOf(set.inWorld(place, fill.heightAt(place)));
    set.entities.push_back(markAt(set.inWorld(places[0], fill.heightAt(places[0]))));
    set.entities.push_back(personAt(
        {0, 0, 0}, filled(R"(, "spawner": {"shape": "points", "points": [%1]}, "stateMachine": {"states": [{"id": "go"},
        {"id": "gone", "onEnter": [{"type": "despawn"}]}], "transitions": [{"to": "gone", "when": [{"type": "event", "event": "arrived"}]}]})",
                          points)));

    Trial trial(sceneOf(set.entities, R"({"tickRate": 30})"));
    leftAfter(trial, 70, [&] {
        const Frame before(trial.world(), 0);
        const Frame after(trial.world());
        const MemberView was = before.membersOf(0).value();
        const MemberView is = after.membersOf(0).value();
        // A step takes less than this in a tick, and a fall from the lowest ledge takes more.
        for (std::size_t slot = 0; slot < is.count(); ++slot)
            ASSERT_LT(was.pose(slot).origin.y - is.pose(slot).origin.y, 0.195F);
    });
    // The grid is a cell out either way.
    const std::vector<bool> surely = fill.reachedFrom(places[0], 1.1F * radius + 1.5F * FloodFill::cellSize);
    const std::vector<bool> perhaps = fill.reachedFrom(places[0], radius - 2 * FloodFill::cellSize);
    for (std::size_t index = 0; index < starts.size(); ++index) {
        const bool hasArrived = !trial.ticksOf(filled("a.%1 arrived", index)).empty();
        const std::size_t cell = fill.cellOf(starts[index]);
        SCOPED_TRACE(filled("member %1 from %2, %3", index, starts[index].x, starts[index].y));
        EXPECT_TRUE(hasArrived ? perhaps[cell] : !surely[cell]) << hasArrived;
        EXPECT_TRUE(hasArrived || !trial.ticksOf(filled("a.%1 unreachable", index)).empty());
        ++(hasArrived ? arrivals : refusals);
    }
}

int seedsOr(int usual) {
    const char* asked = std::getenv("COVEY_WALKER_SEEDS");  // NOLINT(concurrency-mt-unsafe)
    return asked ? std::stoi(asked) : usual;
}

/// Solid or open treads, which overlap, touch or have cracks between them, at any angle and far from the origin.
std::vector<EntityText> randomStairs(int seed) {
    Random random = Random().of(seed);
    const float radius = random.between(0.15F, 0.35F);
    const float rise = random.between(0, 0.3F);
    const float tread = random.between(std::max(0.24F, 1.1F * rise), 0.45F);
    const float crack = std::array{0.F, -0.02F, 0.08F * std::pow(10.F, random.between(-5, 0))}.at(random.bits() % 3);
    const bool isOpen = random.bits() % 2 == 0;
    const Vec3 turn(0, seed % 3 == 0 ? 0 : random.between(0, 360), 0);
    const auto place = AffineTransform::from(random.inCube() * Vec3(3000, 0, 3000) * float(seed % 2), turn, Vec3(1));
    const float width = random.between(2.4F * radius, 2);
    std::array ends{place.point({-2, 0, random.between(-1, 1)}), place.point({8 * tread + 2, 8 * rise, 0.5})};
    if (random.bits() % 2 == 0) std::swap(ends[0], ends[1]);
    std::vector<EntityText> entities{
        personAt(ends[0], "", navigating, filled(R"(, "radius": %1, "height": 1.75)", radius)), markAt(ends[1]),
        blockAt("landing", place.point({8 * tread + 2, 8 * rise - 0.1F, 0}), {4, 0.2, 4}, turn)};
    for (int step = 0; step < 8; ++step) {
        const float top = rise * float(step + 1);
        const float height = isOpen ? 0.04F : top + 0.01F;
        entities.push_back(blockAt(filled("s%1", step),
                                   place.point({tread * (float(step) + 0.5F), top - height / 2, 0}),
                                   {tread - crack, height, width}, turn));
    }
    return entities;
}

TEST(RandomSets, AnyStairsCanBeTaken) {
    for (int seed = 1; seed <= seedsOr(200); ++seed) EXPECT_EQ(answerIn(randomStairs(seed), 12), "arrived") << seed;
}

TEST(RandomSets, EveryWalkerArrivesOrHearsThatItCannot) {
    int arrivals = 0;
    int refusals = 0;
    for (int seed = 1; seed <= seedsOr(30); ++seed) {
        SCOPED_TRACE(seed);
        checkSet(seed, arrivals, refusals);
    }
    EXPECT_GT(arrivals, 100);
    EXPECT_GT(refusals, 30);
}

}  // namespace
}  // namespace covey::test
