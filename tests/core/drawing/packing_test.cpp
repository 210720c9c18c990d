#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/drawing/packed_scene.h"
#include "core/drawing/simplified_mesh.h"
#include "core/drawing/visibility.h"
#include "core/present/meshes/shape_meshes.h"
#include "core/present/presenter.h"
#include "tests/support/model_folder.h"
#include "tests/support/no_images.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// It looks along -Z.
View viewFrom(Vec3 eye) { return {AffineTransform::from(eye, {}, Vec3(1)), {}, {1280, 720}}; }

PackedScene packed(const LoadedScene& scene, const View& view, const PackingOptions& options = {}) {
    const World world = run(scene, 0);
    return {std::make_shared<const DrawList>(Presenter(*options.workers).present(Frame(world))),
            view,
            options,
            {},
            NoImages(),
            nullptr};
}

std::vector<InstanceRow> rowsIn(const PackedScene& scene) {
    std::vector<InstanceRow> rows;
    for (const MeshBatch& batch : scene.meshes.batches) rows.insert(rows.end(), batch.rows.begin(), batch.rows.end());
    return rows;
}

std::size_t trianglesIn(const GpuMesh& mesh) {
    std::size_t count = 0;
    for (const GpuMesh::Section& section : mesh.sections) count += section.triangles.size() / 3;
    return count;
}

bool isInPicture(const View& view, Vec3 point) {
    const std::optional<Vec2> pixel = view.project(point);
    return pixel && glm::clamp(*pixel, Vec2(0), view.size) == *pixel;
}

/// Whether the point, or any of its shadow above the ground, is in the picture or in the water's image of it.
bool marksPicture(const View& view, const ShownLight& light, const Settings& settings, Vec3 point) {
    const Vec3 travel = light.isDirectional() ? -light.sample.eye.z : glm::normalize(point - light.sample.eye.origin);
    const bool mirrors = settings.ground && settings.groundType == GroundType::Water;
    for (int step = 0; step < 300 && (step == 0 || point.y > 0 || !settings.ground); ++step, point += travel)
        if (isInPicture(view, point) || (mirrors && isInPicture(view, point * Vec3(1, -1, 1)))) return true;
    return false;
}

TEST(Visibility, NeverRulesOutWhatShowsOrCastsAShadowThatDoes) {
    Random random(1, "visibility", "test");
    int ruledOut = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const auto anywhere = [&] {
            return AffineTransform::from(random.inCube() * 30.F + worldUp * 31.F, random.inCube() * 180.F, Vec3(1));
        };
        View view{anywhere(), {}, {1280, 720}};
        if (trial % 5 == 0) view.lens.projection = Projection::Orthographic;
        const ShownLight light{
            {.light = {.type = trial % 2 == 0 ? LightType::Directional : LightType::Point}, .eye = anywhere()}};
        Settings settings;
        settings.ground = trial % 3 != 0;
        if (trial % 3 == 1) settings.groundType = GroundType::Water;
        const Visibility visibility(view, {&light, 1}, settings);
        for (int point = 0; point < 50; ++point) {
            const Vec3 center = anywhere().origin;
            if (visibility.mayShow(center, 1)) continue;
            ++ruledOut;
            ASSERT_FALSE(marksPicture(view, light, settings, center + random.direction())) << trial;
        }
    }
    EXPECT_GT(ruledOut, 200 * 50 / 3);
}

TEST(MeshPacking, AHeavySceneLeavesOutWhatIsBehindTheEyeAndALightOneNothing) {
    const auto field = [](int count) {
        return sceneOf(
            {{"a", filled(R"("transform": {"position": [0, 2, 0]}, "spawner": {"count": %1, "size": [400, 0, 400]})",
                          count)}},
            R"({"ground": true})");
    };
    const View view = viewFrom({0, 2, 0});
    EXPECT_EQ(rowsIn(packed(field(500), view)).size(), 500);
    const PackedScene heavy = packed(field(20'000), view);
    const auto inPicture = std::ranges::count_if(
        heavy.list->sets[0].instances, [&](const Instance& one) { return isInPicture(view, one.pose.origin); });
    EXPECT_THAT(std::ssize(rowsIn(heavy)), testing::AllOf(testing::Ge(inPicture), testing::Lt(inPicture * 3 / 2)));
    EXPECT_TRUE(heavy.isOutdatedFor(viewFrom({0, 2, 50})));
    EXPECT_GT(heavy.meshes.bounds.value_or(Aabb{}).high.z, 190);
}

TEST(MeshPacking, ALiveViewThinsSpecksAndCoversAsMuchOnAnyThreads) {
    const LoadedScene scene = sceneOf({{"a", R"("spawner": {"count": 60000, "size": [300, 300, 300]})"}});
    const auto areaOf = [](const std::vector<InstanceRow>& rows) {
        double sum = 0;
        for (const InstanceRow& row : rows) sum += lengthSquared(Vec3(row.matrix[0]));
        return sum;
    };
    const View far = viewFrom({0, 0, 3000});
    Workers workers(3);
    const std::vector<InstanceRow> whole = rowsIn(packed(scene, far, {.detail = 0.1F}));
    const std::vector<InstanceRow> thinned = rowsIn(packed(scene, far, {0.1F, true, &workers}));
    EXPECT_EQ(whole.size(), 60'000);
    EXPECT_NEAR(double(thinned.size()), 15'000, 100);
    EXPECT_NEAR(areaOf(thinned) / areaOf(whole), 1, 0.01);
    EXPECT_TRUE(std::ranges::equal(thinned, rowsIn(packed(scene, far, {0.1F, true})), {}, &InstanceRow::matrix,
                                   &InstanceRow::matrix));
}

TEST(MeshPacking, AModelHasFewerTrianglesTheSmallerItLooks) {
    const ModelFolder folder;
    const LoadedScene scene =
        sceneOf({{"a", filled(R"("appearance": {"model": "%1"})", folder.writeMesh("rock", boulderOf(1)))}});
    const auto trianglesFrom = [&](float distance) {
        const PackedScene seen = packed(scene, viewFrom({0, 0, distance}), {.detail = 0.4F});
        return trianglesIn(
            *std::ranges::find(seen.meshes.batches, 1, [](const MeshBatch& batch) { return batch.rows.size(); })->mesh);
    };
    EXPECT_GT(trianglesFrom(2), 90'000);
    EXPECT_THAT(trianglesFrom(24), testing::AllOf(testing::Gt(2000), testing::Lt(20'000)));
    EXPECT_THAT(trianglesFrom(90), testing::AllOf(testing::Gt(200), testing::Lt(2500)));
}

Vec3 placeIn(const GpuMesh& mesh, const GpuMesh::Vertex& vertex, std::size_t frame) {
    if (vertex.slot < 0 || !mesh.clips) return vertex.position;
    return mesh.frames.texels<glm::vec4>()[2 * (frame * mesh.clips->moving.size() + std::size_t(vertex.slot))];
}

/// Of all its triangles, in a frame of its clips.
float areaIn(const GpuMesh& mesh, std::size_t frame) {
    float sum = 0;
    for (const GpuMesh::Section& section : mesh.sections) {
        const auto corner = [&](std::size_t at) {
            return placeIn(mesh, section.vertices[section.triangles[at]], frame);
        };
        for (std::size_t at = 0; at < section.triangles.size(); at += 3)
            sum += glm::length(glm::cross(corner(at + 1) - corner(at), corner(at + 2) - corner(at))) / 2;
    }
    return sum;
}

TEST(MeshPacking, ASimplifiedWalkerKeepsItsSurfaceAsItMovesWithNoWebBetweenItsLegs) {
    const std::shared_ptr<AssetStore> assets = run(sceneOf({}), 0).assets();
    const auto whole = GpuMesh::of(*assets, NoImages(), shapeMesh(Shape::Walker), {LeggedClip::Walk, LeggedClip::Run});
    const auto levels = simplifiedMeshesOf(*assets, whole);
    ASSERT_FALSE(levels->empty());
    const GpuMesh& simple = *levels->front().mesh;
    EXPECT_LT(trianglesIn(simple), trianglesIn(*whole) * 0.6);
    ASSERT_TRUE(whole->clips.has_value());
    for (std::size_t frame = 0; whole->clips && frame < whole->clips->frameCount(); frame += 3)
        EXPECT_THAT(areaIn(simple, frame) / areaIn(*whole, frame), testing::AllOf(testing::Gt(0.7), testing::Lt(1.1)))
            << frame;
}

TEST(MeshPacking, ManyLampsShineAndTheSunAndThoseThatAreOnGetTheShadows) {
    std::vector<EntityText> entities;
    entities.reserve(13);
    for (int lamp = 10; lamp < 22; ++lamp)
        entities.push_back(
            {filled("lamp%1", lamp), filled(R"("light": {"type": "point", "intensity": %1})", lamp < 14 ? 0 : 1)});
    entities.push_back({"sun", R"("light": {})"});
    const std::vector<ShownLight> lights = packed(sceneOf(entities), viewFrom({0, 2, 9})).lights;
    ASSERT_EQ(lights.size(), 13);
    EXPECT_TRUE(lights[0].isDirectional());
    for (std::size_t at = 0; at < lights.size(); ++at) {
        EXPECT_EQ(lights[at].sample.light.shadows, at < 8) << at;
        EXPECT_EQ(lights[at].sample.light.intensity > 0, at < 9) << at;
    }
}

}  // namespace
}  // namespace covey::test
