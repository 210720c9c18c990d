#pragma once

#include <atomic>
#include <vector>

#include "core/sim/cloth/cloth_collider.h"
#include "core/sim/cloth_grid.h"
#include "core/sim/cloth_state.h"
#include "core/sim/context/solids_in_place.h"
#include "core/sim/context/wind_field.h"
#include "core/sim/world/world_state.h"

namespace covey {

class Workers;

/// The exact way through a grid's substeps, which gives the same bits at every level and with any number of threads. It
/// leaves off early once `abandon`, which may be null, is set.
void solveCloth(ClothGrid& grid, SimdLevel simd, Workers& workers, const std::atomic<bool>* abandon);

/// Takes a cloth through a tick, once what holds it has moved. It keeps only working memory.
class ClothStepper {
public:
    ClothStepper(Workers& workers, SimdLevel simd) : workers_(&workers), simd_(simd) {}
    ~ClothStepper() = default;
    ClothStepper(const ClothStepper&) = delete;
    ClothStepper& operator=(const ClothStepper&) = delete;

    /// Where `solver` is null or fails, the exact one does the work.
    void tick(WorldState& world, std::size_t which, const SolidsInPlace& solids, const WindField& windField,
              ClothSolver* solver, const std::atomic<bool>* abandon = nullptr);

private:
    void pack(const Cloth& cloth, const ClothState& state, const AffineTransform& placement,
              const WindField& windField);
    void solveInRounds(ClothSolver* solver, const std::atomic<bool>* abandon);
    /// Moves `Position` to `Start`, which leaves the solver with displacements.
    void beginRound();
    /// Brings the solver's result back to `Position` and `Velocity`, in the world.
    void endRound();
    void unpack(const Cloth& cloth, ClothState& state, const AffineTransform& placement, bool isOnGround);
    /// Calls `work(vertex, cell)` for each, in parallel.
    template <class Work>
    void forVertices(const Work& work);

    Workers* workers_;
    SimdLevel simd_;
    float dt_ = 0;
    ClothGrid grid_;
    ClothCollider collider_{grid_, *workers_};
    std::vector<std::size_t> pins_;
};

}  // namespace covey
