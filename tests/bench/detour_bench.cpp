// DetourCrowd, for comparison: 20,000 agents of the pedestrians' size and speed cross open ground, with obstacle
// avoidance at its default quality and with separation.

#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include <benchmark/benchmark.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <glm/gtc/type_ptr.hpp>

#include "core/base/random.h"

namespace covey::test {
namespace {

/// One square, from the origin to 1,000 m.
std::shared_ptr<dtNavMesh> openGround() {
    constexpr unsigned short none = 0xffff;
    const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, 1000, 1000, 0, 1000, 1000, 0, 0};
    const std::array<unsigned short, 8> polygon{0, 1, 2, 3, none, none, none, none};
    const unsigned short flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams source{.verts = corners.data(),
                                 .vertCount = 4,
                                 .polys = polygon.data(),
                                 .polyFlags = &flags,
                                 .polyAreas = &area,
                                 .polyCount = 1,
                                 .nvp = 4,
                                 .bmax = {1000, 1, 1000},
                                 .walkableHeight = 2,
                                 .walkableRadius = 0.2F,
                                 .walkableClimb = 0.35F,
                                 .cs = 1,
                                 .ch = 1};
    unsigned char* data = nullptr;
    int size = 0;
    std::shared_ptr<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
    if (dtCreateNavMeshData(&source, &data, &size)) mesh->init(data, size, DT_TILE_FREE_DATA);
    return mesh;
}

/// The argument is the agents on a square meter. Its grid has 16-bit indexes, so it takes two crowds to hold them all.
void detourCrowd(benchmark::State& state) {
    constexpr int count = 10'000;
    constexpr float dt = 1 / 60.F;
    const std::shared_ptr<dtNavMesh> mesh = openGround();
    const float side = std::sqrt(count / float(state.range(0)));
    const Vec3 target(900, 0, 500);
    std::array<dtCrowd, 2> crowds;
    Random random;
    for (dtCrowd& crowd : crowds) {
        crowd.init(count, 0.2F, mesh.get());
        for (int agent = 0; agent < count; ++agent) {
            const dtCrowdAgentParams body{
                .radius = 0.2F,
                .height = 1.75F,
                .maxAcceleration = 3,
                .maxSpeed = random.between(0.9F, 1.79F),
                .collisionQueryRange = 2.4F,
                .pathOptimizationRange = 6,
                .separationWeight = 2,
                .updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_SEPARATION};
            const Vec3 start = Vec3(500, 0, 500) + random.inCube() * Vec3(side / 2, 0, side / 2);
            crowd.requestMoveTarget(crowd.addAgent(glm::value_ptr(start), &body),
                                    std::as_const(*mesh).getPolyRefBase(std::as_const(*mesh).getTile(0)),
                                    glm::value_ptr(target));
        }
        for (int tick = 0; tick < 5; ++tick) crowd.update(dt, nullptr);
    }
    while (state.KeepRunning())
        for (dtCrowd& crowd : crowds) crowd.update(dt, nullptr);
    state.counters["speed"] = glm::length(glm::make_vec3(std::data(crowds[0].getAgent(0)->vel)));
}

BENCHMARK(detourCrowd)->Arg(1)->Arg(2)->Iterations(5)->UseRealTime();

}  // namespace
}  // namespace covey::test
