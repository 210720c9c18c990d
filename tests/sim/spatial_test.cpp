#include <numeric>

#include <gmock/gmock.h>

#include "core/base/math/trig.h"
#include "core/base/random.h"
#include "core/base/workers.h"
#include "core/sim/spatial/arc_length_path.h"
#include "core/sim/spatial/point_tree.h"

namespace covey::test {
namespace {

TEST(CountingSort, IsAStableSortOnAnyNumberOfThreads) {
    Random random(1, "keys", "test");
    for (const auto& [count, bits] : {std::pair{0, 3}, {100, 0}, {9001, 5}, {20'011, 7}, {20'011, 15}}) {
        std::vector<std::uint32_t> keys(count);
        for (std::uint32_t& key : keys) key = random.bits() % (1U << unsigned(bits));
        std::vector<std::uint32_t> expected(count);
        std::iota(expected.begin(), expected.end(), 0);
        std::ranges::stable_sort(expected, {}, [&](std::uint32_t at) { return keys[at]; });
        for (const int threads : {1, 2, 5}) {
            Workers workers(threads);
            CountingSort sort;
            sort.sort(keys, bits, workers);
            ASSERT_TRUE(std::ranges::equal(sort.order(), expected));
            for (std::uint32_t key = 0; key <= 1U << unsigned(bits); ++key)
                ASSERT_EQ(sort.starts()[key], std::ranges::lower_bound(expected, key, {}, [&](std::uint32_t at) {
                                                  return keys[at];
                                              }) - expected.begin());
        }
    }
}

std::vector<QueryHit> lattice(int side) {
    std::vector<QueryHit> points;
    points.reserve(std::size_t(side) * side * side);
    for (int at = 0; at < side * side * side; ++at)
        points.push_back({glm::ivec3(at % side, at / side % side, at / side / side), 0, {0, std::uint32_t(at)}});
    return points;
}

TEST(HilbertSort, StepsFromEachPointOfALatticeToOneBesideItEvenWithAStray) {
    for (const bool hasStray : {false, true}) {
        std::vector<QueryHit> points = lattice(16);
        if (hasStray) points.push_back({Vec3(1e7F), 0, {1, 0}});
        HilbertSort().sort(points, Workers::none());
        std::erase_if(points, [](const QueryHit& point) { return point.id.entity == 1; });
        ASSERT_EQ(points.size(), 4096);
        for (std::size_t at = 1; at < points.size(); ++at)
            ASSERT_EQ(glm::distance(points[at].position, points[at - 1].position), 1) << at;
    }
}

TEST(PointTree, FindsTheNearestAsALookAtEachDoes) {
    Random random(2, "points", "test");
    for (const int count : {1, 16, 17, 256, 257, 4097}) {
        for (const bool sorts : {false, true}) {
            PointTree tree;
            // On whole meters, so that many are equally far.
            for (int at = 0; at < count; ++at)
                tree.points().push_back({glm::round(random.inCube() * 6.F), 0, {0, std::uint32_t(at)}});
            std::vector<QueryHit> all = tree.points();
            tree.build(sorts, Workers::none());
            for (int query = 0; query < 20; ++query) {
                const Vec3 from = glm::round(random.inCube() * 8.F);
                NearestList found(5, everywhere);
                tree.search(from, found, [](const QueryHit& /*any*/) { return true; });
                std::ranges::sort(all, {}, [&](const QueryHit& one) {
                    return std::pair(lengthSquared(one.position - from), one.id);
                });
                ASSERT_TRUE(std::ranges::equal(found.entries(), std::span(all).first(std::min(count, 5)), {},
                                               &NearestList::Entry::id, &QueryHit::id));
            }
        }
    }
}

Path circleOf(int points, float radius, int laps = 1) {
    Path path{.closed = true, .smooth = true};
    for (int at = 0; at < points * laps; ++at) {
        const SinCos turn = sinCosDegrees(360.0 * at / points);
        path.points.push_back({Vec3(turn.cos, 0, turn.sin) * radius});
    }
    return path;
}

TEST(ArcLengthPath, FindsTheNearestPointAsALookAtEachPieceDoes) {
    Random random(3, "path", "test");
    for (const int count : {1, 2, 5, 6, 40, 333}) {
        Path path{.smooth = count % 2 == 0};
        for (int at = 0; at < count; ++at) path.points.push_back({random.inCube() * 20.F});
        const ArcLengthPath route(path.corridor({}), false);
        for (int query = 0; query < 50; ++query) {
            const Vec3 from = random.inCube() * 25.F;
            float least = everywhere;
            for (const ArcLengthPath::Piece& piece : route.pieces()) {
                const float along =
                    std::clamp(glm::dot(from - piece.point, piece.direction), 0.F, piece.end - piece.start);
                least = std::min(least, glm::distance(piece.point + piece.direction * along, from));
            }
            ASSERT_NEAR(glm::distance(route.nearestTo(from).point, from), least, 2e-4F);
        }
    }
}

TEST(ArcLengthPath, JoinsTheFirstOfTwoPasses) {
    const ArcLengthPath route(circleOf(24, 10, 2).corridor({}), true);
    EXPECT_NEAR(route.nearestTo({0, 1, 12}).distance, route.length() / 8, 0.1F);
}

TEST(ArcLengthPath, ACloselyDrawnCurveGetsFewPiecesAndItsTrueLength) {
    EXPECT_EQ(ArcLengthPath(circleOf(8, 100).corridor({}), true).pieces().size(), 8 * 16);
    const ArcLengthPath fine(circleOf(20'000, 100).corridor({}), true);
    EXPECT_LT(fine.pieces().size(), 21'000);
    EXPECT_NEAR(fine.length(), 628.3185F, 2e-3F);
}

}  // namespace
}  // namespace covey::test
