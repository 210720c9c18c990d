#include "core/present/meshes/shape_meshes.h"

#include <gtest/gtest.h>

#include <map>
#include <numbers>

#include "core/base/math/trig.h"
#include "core/present/draw_list.h"
#include "tests/support/near.h"

namespace covey::test {
namespace {

constexpr std::array everyShape{Shape::Dart,   Shape::Bird,  Shape::Bat,     Shape::Butterfly,
                                Shape::Fish,   Shape::Shark, Shape::Deer,    Shape::Walker,
                                Shape::Sphere, Shape::Box,   Shape::Cylinder};
constexpr std::array movingDetails{Detail::Full, Detail::Medium, Detail::Low};

std::vector<std::array<std::size_t, 3>> cornersOf(const PosedMesh& mesh) {
    std::vector<std::array<std::size_t, 3>> all;
    for (const auto& [material, first, count, triangles] : mesh.sections)
        for (std::size_t at = 0; at < triangles.size(); at += 3)
            all.push_back({first + triangles[at], first + triangles[at + 1], first + triangles[at + 2]});
    return all;
}

struct Silhouette {
    float area = 0;
    float shade = 0;  ///< The mean of the colors that are seen.
};

/// At rest, from far away in the direction `toward`.
Silhouette silhouetteOf(const PosedMesh& mesh, Vec3 toward) {
    constexpr float pixel = 0.04F;
    const AffineTransform view = AffineTransform::facing(Vec3(0.013F), toward, anyPerpendicular(toward)).inverse();
    std::map<std::pair<int, int>, std::pair<float, float>> nearest;
    for (const auto& [first, second, third] : cornersOf(mesh)) {
        const Vec3 a = view.point(mesh.rest.positions[first]) / pixel;
        const Vec3 b = view.point(mesh.rest.positions[second]) / pixel;
        const Vec3 c = view.point(mesh.rest.positions[third]) / pixel;
        const glm::ivec3 low(glm::ceil(glm::min(a, glm::min(b, c))));
        const glm::ivec3 high(glm::floor(glm::max(a, glm::max(b, c))));
        for (int x = low.x; x <= high.x; ++x) {
            for (int y = low.y; y <= high.y; ++y) {
                const Vec3 at(x, y, 0);
                Vec3 shares(glm::cross(b - at, c - at).z, glm::cross(c - at, a - at).z, glm::cross(a - at, b - at).z);
                shares /= shares.x + shares.y + shares.z;
                if (!glm::all(glm::greaterThanEqual(shares, Vec3(0)))) continue;
                const Vec3 shades(mesh.colors[first].g, mesh.colors[second].g, mesh.colors[third].g);
                const std::pair seen(glm::dot(shares, {a.z, b.z, c.z}), glm::dot(shares, shades));
                auto& known = nearest.try_emplace({x, y}, seen).first->second;
                known = std::max(known, seen);
            }
        }
    }
    Silhouette silhouette{float(nearest.size()) * pixel * pixel};
    for (const auto& [at, seen] : nearest) silhouette.shade += seen.second / float(nearest.size());
    return silhouette;
}

Silhouette meanSilhouetteOf(const PosedMesh& mesh) {
    const std::array<Vec3, 6> directions{
        {{1, 0.2F, 0}, {0.1F, 1, 0.3F}, {0.3F, -1, 0}, {0.2F, 0.1F, 1}, {1, 1, -1}, {-1, -0.7F, -1}}};
    Silhouette sum;
    for (const Vec3 direction : directions) {
        const auto [area, shade] = silhouetteOf(mesh, glm::normalize(direction));
        sum = {sum.area + area, sum.shade + area * shade};
    }
    return {sum.area / directions.size(), sum.shade / sum.area};
}

Aabb boxOfPose(Shape shape, std::size_t clip, float phase) {
    const PosedMesh& mesh = *shapeMesh(shape);
    const std::vector<Vec3> positions = mesh.shapeAt(clip, phase * mesh.clips[clip].seconds).positions;
    Aabb box{positions[0], positions[0]};
    for (const Vec3 position : positions) box = box.joined({position, position});
    return box;
}

}  // namespace

TEST(ShapeMeshes, AreWellFormedAndWithinTheirBudgets) {
    constexpr std::array<std::size_t, 4> mostTriangles{3000, 300, 48, 4};
    for (const Shape shape : everyShape) {
        for (const Detail detail : {Detail::Full, Detail::Medium, Detail::Low, Detail::Far}) {
            SCOPED_TRACE(testing::Message() << "shape " << int(shape) << ", detail " << int(detail));
            const PosedMesh& mesh = *shapeMesh(shape, detail);
            const std::size_t count = mesh.rest.positions.size();
            ASSERT_EQ(mesh.rest.normals.size(), count);
            ASSERT_EQ(mesh.colors.size(), count);
            EXPECT_EQ(mesh.uvs.size(), count);
            EXPECT_LE(cornersOf(mesh).size(), mostTriangles.at(std::size_t(detail)));
            EXPECT_LE(mesh.sections.size(), detail >= Detail::Low ? 1 : 3);
            std::size_t next = 0;
            for (const PosedMesh::Section& section : mesh.sections) {
                EXPECT_EQ(section.firstVertex, std::exchange(next, next + section.vertices));
                EXPECT_EQ(std::ranges::max(section.triangles) + 1, section.vertices);
            }
            EXPECT_EQ(next, count);
            for (const Vec3 normal : mesh.rest.normals) ASSERT_NEAR(glm::length(normal), 1, 1e-4F);
        }
    }
    EXPECT_TRUE(shapeMesh(Shape::None)->sections.empty());
}

TEST(ShapeMeshes, NormalsAreOnTheSideThatTheirTrianglesFace) {
    for (const Shape shape : everyShape) {
        for (const Detail detail : movingDetails) {
            const PosedMesh& mesh = *shapeMesh(shape, detail);
            const auto& [positions, normals] = mesh.rest;
            float area = 0;
            float backward = 0;
            for (const auto& [a, b, c] : cornersOf(mesh)) {
                const Vec3 face = glm::cross(positions[b] - positions[a], positions[c] - positions[a]);
                area += glm::length(face);
                if (glm::dot(face, normals[a] + normals[b] + normals[c]) <= 0) backward += glm::length(face);
            }
            EXPECT_LT(backward, 0.002F * area) << int(shape) << ' ' << int(detail);
        }
    }
}

TEST(ShapeMeshes, SolidsAreClosedAndFaceOutward) {
    constexpr float pi = std::numbers::pi_v<float>;
    for (const auto& [shape, trueVolume] : std::map<Shape, float>{
             {Shape::Sphere, 4 * pi / 3}, {Shape::Box, 8}, {Shape::Cylinder, 2 * pi}, {Shape::Dart, 0}}) {
        for (const Detail detail : movingDetails) {
            const PosedMesh& mesh = *shapeMesh(shape, detail);
            const std::vector<Vec3>& positions = mesh.rest.positions;
            using Point = std::array<int, 3>;
            const auto pointOf = [&](std::size_t vertex) {
                const glm::ivec3 rounded(glm::round(positions[vertex] * 1000.3F));
                return Point{rounded.x, rounded.y, rounded.z};
            };
            std::map<std::pair<Point, Point>, int> edges;
            float volume = 0;
            for (const auto& [a, b, c] : cornersOf(mesh)) {
                volume += glm::dot(positions[a], glm::cross(positions[b], positions[c])) / 6;
                for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)})
                    ++edges[{pointOf(from), pointOf(to)}];
            }
            for (const auto& [edge, uses] : edges)
                ASSERT_TRUE(uses == 1 && edges.contains({edge.second, edge.first})) << int(shape) << ' ' << int(detail);
            EXPECT_GT(volume, 0);
            if (detail != Detail::Full || shape == Shape::Dart) continue;
            EXPECT_NEAR(volume, trueVolume, 0.01F * trueVolume);
            EXPECT_TRUE(isNear(mesh.bounds.low, Vec3(-1)) && isNear(mesh.bounds.high, Vec3(1)));
        }
    }
}

TEST(ShapeMeshes, ACylinderHasASmoothSideAndFlatCaps) {
    const auto& [positions, normals] = shapeMesh(Shape::Cylinder)->rest;
    for (std::size_t at = 0; at < positions.size(); ++at) {
        const bool isOnCap = std::abs(normals[at].y) > 0.5F;
        EXPECT_TRUE(isNear(normals[at], positions[at] * (isOnCap ? Vec3(0, 1, 0) : Vec3(1, 0, 1)), 1e-3F));
    }
}

TEST(ShapeMeshes, KeepTheSizesThatScenesWereMadeFor) {
    const std::map<Shape, Aabb> sizes{{Shape::Dart, {{-0.8F, -0.22F, -0.95F}, {0.8F, 0.36F, 1.3F}}},
                                      {Shape::Bird, {{-2.1F, -0.28F, -1.3F}, {2.1F, 0.2F, 1.15F}}},
                                      {Shape::Fish, {{-0.3F, -0.48F, -1.5F}, {0.3F, 0.68F, 1.2F}}},
                                      {Shape::Walker, {{-0.8F, -1, -0.4F}, {0.8F, 3.7F, 0.46F}}}};
    for (const auto& [shape, size] : sizes) {
        for (const Detail detail : movingDetails) {
            const float tolerance = detail == Detail::Low ? 0.3F : 0.15F;
            EXPECT_TRUE(isNear(shapeMesh(shape, detail)->bounds.low, size.low, tolerance)) << int(shape);
            EXPECT_TRUE(isNear(shapeMesh(shape, detail)->bounds.high, size.high, tolerance)) << int(shape);
        }
    }
    EXPECT_NEAR(shapeMesh(Shape::Walker)->bounds.low.y, -1, 1e-3F);
    EXPECT_NEAR(shapeMesh(Shape::Walker)->bounds.high.y, personHeightInRadii - 1, 0.01F);
}

TEST(ShapeMeshes, EachDetailIsAsLargeAndAsBrightAsTheFullOne) {
    for (const Shape shape : everyShape) {
        const Silhouette full = meanSilhouetteOf(*shapeMesh(shape));
        for (const Detail detail : {Detail::Medium, Detail::Low, Detail::Far}) {
            const Silhouette coarse = meanSilhouetteOf(*shapeMesh(shape, detail));
            EXPECT_NEAR(coarse.area / full.area, 1, 0.17F) << int(shape) << ' ' << int(detail);
            EXPECT_NEAR(coarse.shade, full.shade, 0.07F) << int(shape) << ' ' << int(detail);
        }
    }
}

TEST(ShapeMeshes, AFarFlyerCoversMoreAsItBanksAndAFarFishLess) {
    const auto areaAt = [](Shape shape, double bank) {
        const SinCos turn = sinCosDegrees(bank);
        return silhouetteOf(*shapeMesh(shape, Detail::Far), {turn.cos, turn.sin, 0}).area;
    };
    for (const Shape shape : {Shape::Bird, Shape::Bat, Shape::Butterfly}) {
        EXPECT_GT(areaAt(shape, 0), 0.3F);
        EXPECT_GT(areaAt(shape, 30), 2 * areaAt(shape, 0));
        EXPECT_GT(areaAt(shape, 60), 1.5F * areaAt(shape, 30));
        EXPECT_GT(areaAt(shape, 90), 4 * areaAt(shape, 0));
    }
    EXPECT_GT(areaAt(Shape::Fish, 0), 2.5F * areaAt(Shape::Fish, 90));
}

TEST(ShapeMeshes, EachDetailHasTheSameClipsAndTheyLoopSmoothly) {
    constexpr int steps = 60;
    for (const Shape shape : everyShape) {
        const std::vector<PosedMesh::Clip>& clips = shapeMesh(shape)->clips;
        EXPECT_EQ(!clips.empty(), isCreature(shape));
        EXPECT_TRUE(shapeMesh(shape, Detail::Far)->clips.empty());
        for (const Detail detail : movingDetails) {
            const PosedMesh& mesh = *shapeMesh(shape, detail);
            ASSERT_TRUE(std::ranges::equal(mesh.clips, clips, [](const auto& a, const auto& b) {
                return a.name == b.name && a.seconds == b.seconds;
            }));
            for (std::size_t clip = 0; clip < clips.size(); ++clip) {
                SCOPED_TRACE(testing::Message() << int(shape) << ' ' << int(detail) << ' ' << clips[clip].name);
                std::vector<Vec3> last = mesh.shapeAt(clip, 0).positions;
                float longest = 0;
                for (int step = 1; step <= steps; ++step) {
                    const std::vector<Vec3> now =
                        mesh.shapeAt(clip, clips[clip].seconds * float(step) / steps).positions;
                    ASSERT_EQ(now.size(), mesh.rest.positions.size());
                    for (std::size_t at = 0; at < now.size(); ++at) {
                        ASSERT_LT(glm::distance(now[at], last[at]), 0.3F) << step;
                        longest = std::max(longest, glm::distance(now[at], last[at]));
                    }
                    last = now;
                }
                EXPECT_GT(longest, 1e-3F);
            }
        }
    }
}

TEST(ShapeMeshes, APerchedFlyerFoldsItsWingsAndStandsOnTheBottomOfItsSphere) {
    for (const Shape shape : {Shape::Bird, Shape::Bat, Shape::Butterfly}) {
        const Aabb box = boxOfPose(shape, FlyerClip::Perched, 0);
        EXPECT_LT(box.high.x, 0.55F) << int(shape);
        EXPECT_NEAR(box.low.y, -1, 0.03F) << int(shape);
    }
}

TEST(ShapeMeshes, AWingIsSpreadOnItsWayDownAndFoldedOnItsWayUp) {
    for (const Shape shape : {Shape::Bird, Shape::Bat})
        EXPECT_LT(boxOfPose(shape, FlyerClip::Beat, 0.8F).high.x,
                  0.8F * boxOfPose(shape, FlyerClip::Beat, 0.33F).high.x);
}

TEST(ShapeMeshes, APersonsColorGoesToItsClothesUnlessAnotherMaterialIsNamed) {
    const std::vector<PosedMesh::Section>& sections = shapeMesh(Shape::Walker)->sections;
    ASSERT_EQ(sections.size(), 2);
    EXPECT_EQ(sections[0].material.name, "clothes");
    EXPECT_TRUE(InstanceSet{}.tints(sections[0].material));
    EXPECT_FALSE(InstanceSet{}.tints(sections[1].material));
    EXPECT_TRUE(InstanceSet{.tintedMaterial = "features"}.tints(sections[1].material));
}

}  // namespace covey::test
