#pragma once

#include <vector>
#include "core/sim/air.h"
#include "core/sim/cloth/cloth_solver.h"
#include "core/sim/cloth/drape.h"
#include "core/sim/collision/solids_in_place.h"

namespace covey {

/// Takes a cloth through a tick, once what holds it has moved. It keeps only working memory.
class Draper {
public:
    Draper(Workers& workers, SimdLevel simd) : workers_(&workers), simd_(simd) {}

    /// Where `solver` is null or fails, the exact one does the work.
    void tick(World& world, std::size_t cloth, const SolidsInPlace& solids, const Air& air, ClothSolver* solver);

private:
    void pack(const ClothPlan& plan, const Drape& drape, const Placement& placement, const Air& air);
    /// Gives a vertex the plane of the obstacle that is closest to it.
    void faceObstacles(std::size_t cell, Vec3 position, float reach);
    void unpack(const ClothPlan& plan, Drape& drape, const Placement& placement);
    /// Calls `work(vertex, cell)` for each, in parallel.
    template <class Work>
    void forVertices(const Drape& drape, const Work& work);

    Workers* workers_;
    SimdLevel simd_;
    ClothGrid grid_;
    std::vector<const PlacedObstacle*> near_;
};

}  // namespace covey
