#pragma once

#include <vector>

#include "core/sim/cloth_grid.h"
#include "core/sim/cloth_state.h"
#include "core/sim/context/solids_in_place.h"
#include "core/sim/context/wind_field.h"
#include "core/sim/world/world_state.h"

namespace covey {

class Workers;

/// The exact way through a grid's substeps, which gives the same bits at every level and with any number of threads.
void solveCloth(ClothGrid& grid, SimdLevel simd, Workers& workers);

/// Takes a cloth through a tick, once what holds it has moved. It keeps only working memory.
class ClothStepper {
public:
    ClothStepper(Workers& workers, SimdLevel simd) : workers_(&workers), simd_(simd) {}

    /// Where `solver` is null or fails, the exact one does the work.
    void tick(WorldState& world, std::size_t which, const SolidsInPlace& solids, const WindField& windField,
              ClothSolver* solver);

private:
    void pack(const Cloth& cloth, const ClothState& state, const AffineTransform& placement,
              const WindField& windField);
    /// Gives a vertex the plane of the obstacle that is closest to it.
    void faceObstacles(std::size_t cell, Vec3 position, float reach);
    void unpack(const Cloth& cloth, ClothState& state, const AffineTransform& placement);
    /// Calls `work(vertex, cell)` for each, in parallel.
    template <class Work>
    void forVertices(const ClothState& state, const Work& work);

    Workers* workers_;
    SimdLevel simd_;
    float dt_ = 0;
    ClothGrid grid_;
    std::vector<std::size_t> pins_;
    std::vector<const PlacedObstacle*> near_;
};

}  // namespace covey
