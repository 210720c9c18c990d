#include <gtest/gtest.h>

#include <atomic>
#include <numbers>

#include "core/base/math/affine_transform.h"
#include "core/base/math/curve.h"
#include "core/base/math/trig.h"
#include "core/base/random.h"
#include "core/base/sort.h"
#include "core/base/workers.h"
#include "tests/support/near.h"

namespace covey::test {

TEST(ShellSort, SortsAnyLengthAndKeepsTheOrderOfTiesInAShortList) {
    Random random;
    for (const int count : {0, 1, 2, 16, 17, 100, 5000}) {
        std::vector<std::pair<std::uint32_t, int>> items(count);
        for (int at = 0; at < count; ++at) items[at] = {random.bits() % (count / 2 + 1), at};
        shellSort(items, std::less(), &std::pair<std::uint32_t, int>::first);
        EXPECT_TRUE(std::ranges::is_sorted(items, {}, &std::pair<std::uint32_t, int>::first)) << count;
        EXPECT_TRUE(count > 16 || std::ranges::is_sorted(items)) << count;
    }
}

TEST(Trig, MatchesLibmAndIsExactAtRightAngles) {
    for (int degrees = -720; degrees <= 720; degrees += 7) {
        EXPECT_NEAR(sinCosDegrees(degrees).sin, std::sin(degrees * std::numbers::pi / 180), 1e-7);
        EXPECT_NEAR(sinCosDegrees(degrees).cos, std::cos(degrees * std::numbers::pi / 180), 1e-7);
    }
    EXPECT_EQ(sinCosDegrees(90).cos, 0);
    EXPECT_EQ(sinCosDegrees(-180).sin, 0);
}

TEST(AffineTransform, RotatesAboutZThenXThenY) {
    // +X goes to +Y, then to +Z, then to +X.
    EXPECT_TRUE(isNear(AffineTransform::from({}, {90, 90, 90}, Vec3(1)).vector({1, 0, 0}), {1, 0, 0}));
    EXPECT_TRUE(isNear(AffineTransform::from({}, {90, 0, 90}, Vec3(1)).vector({1, 0, 0}), {0, 0, 1}));
    EXPECT_TRUE(isNear(AffineTransform::from({1, 0, 0}, {0, 90, 0}, {1, 1, 2}).point({0, 0, 1}), {3, 0, 0}));
}

TEST(AffineTransform, InverseUndoesIt) {
    const AffineTransform placement = AffineTransform::from({1, 2, 3}, {20, -70, 130}, {2, -0.5F, 3});
    EXPECT_TRUE(isNear(placement.inverse().point(placement.point({4, -5, 6})), {4, -5, 6}, 1e-4F));
}

TEST(Random, DependsOnEveryPartOfItsKey) {
    const float drawn = Random(1, "a", "spawn").of(3).unit();
    EXPECT_EQ(drawn, Random(1, "a", "spawn").of(3).unit());
    EXPECT_NE(drawn, Random(2, "a", "spawn").of(3).unit());
    EXPECT_NE(drawn, Random(1, "b", "spawn").of(3).unit());
    EXPECT_NE(drawn, Random(1, "a", "other").of(3).unit());
    EXPECT_NE(drawn, Random(1, "a", "spawn").of(4).unit());
}

TEST(Random, FillsAConeEvenly) {
    Random random(1, "a", "cone");
    Vec3 sum(0);
    for (int i = 0; i < 20000; ++i) {
        const Vec3 direction = random.inCone(0.5F);
        ASSERT_NEAR(glm::length(direction), 1, 1e-5);
        ASSERT_GE(direction.z, 0.5F);
        sum += direction;
    }
    EXPECT_TRUE(isNear(sum / 20000.F, {0, 0, 0.75F}, 0.01F));
}

TEST(Color, ReadsOnlyItsTwoForms) {
    EXPECT_EQ(Color::parse("#FF8000"), Color::rgb(0xff8000));
    EXPECT_EQ(Color::parse("#ff800080").value_or(Color{}).text(), "#ff800080");
    for (const char* bad : {"", "#fff", "ff8000a", "#ff800g", "#-f8000", "#ff8000 "})
        EXPECT_FALSE(Color::parse(bad)) << bad;
}

TEST(Curve, IsStraightBetweenKeysAndLevelOutside) {
    const Curve curve{{{0.25F, 2}, {0.5F, 4}, {0.5F, 10}, {0.75F, 0}}};
    EXPECT_EQ(curve.at(0), 2);
    EXPECT_EQ(curve.at(0.375F), 3);
    EXPECT_EQ(curve.at(0.5F), 10);
    EXPECT_EQ(curve.at(1), 0);
}

TEST(Workers, DoEachItemOnceAndNeverShareAThreadNumber) {
    Workers workers(8);
    std::vector<int> done(5000);
    std::vector<std::atomic<bool>> isBusy(8);
    workers.forEach(done.size(), [&](std::size_t item, std::size_t thread) {
        EXPECT_FALSE(isBusy.at(thread).exchange(true));
        ++done[item];
        isBusy[thread] = false;
    });
    EXPECT_EQ(done, std::vector(5000, 1));
}

}  // namespace covey::test
