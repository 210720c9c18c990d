// A mass-spring cloth with stretch, shear and bend springs (Provot, 1995), integrated by semi-implicit Euler in
// substeps. A substep reads one copy of the positions and velocities and writes the other, so every vertex is
// independent of the order of work, on any number of threads.

#include "core/sim/cloth/cloth_stepper.h"

#include "core/base/workers.h"
#include "core/sim/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/cloth/cloth_solver.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

// app/gpu/cloth.comp does the same on a GPU.

HWY_INLINE Lanes3 withinTopSpeed(const Lanes3& v) {
    const auto cut = [](Floats part) HWY_ATTR {
        return hn::Min(hn::Max(part, splat(-ClothConstants::topSpeed)), splat(ClothConstants::topSpeed));
    };
    return {cut(v.x), cut(v.y), cut(v.z)};
}

[[maybe_unused]] void moveVertices(ClothGrid& grid, int substep, std::size_t first, std::size_t end) {
    const ClothConstants constants = grid.constants;
    const std::ptrdiff_t down = grid.rowStride();
    const ConstVectors positions = grid[positionsBefore(substep)];
    const ConstVectors velocities = grid[ClothGrid::Column(positionsBefore(substep) + 3)];
    const Vectors<float> nextPositions = grid[positionsBefore(substep + 1)];
    const Vectors<float> nextVelocities = grid[ClothGrid::Column(positionsBefore(substep + 1) + 3)];
    const float* present = grid.column(ClothGrid::Present);
    for (std::size_t cell = first; cell < end; cell += lanes) {
        Lanes3 p = load(positions, cell);
        Lanes3 v = load(velocities, cell);
        Lanes3 pull = splat(worldUp * -constants.gravity);
        for (std::size_t spring = 0; spring < ClothConstants::springs.size(); ++spring) {
            const std::size_t apart = ClothConstants::springs[spring][0] + ClothConstants::springs[spring][1] * down;
            for (const std::size_t other : {cell + apart, cell - apart}) {
                const Lanes3 offset = load(positions, other) - p;
                const Floats span = length(offset);
                const Floats perSpan = inverse(span);
                const Floats separating = dot(load(velocities, other) - v, offset) * perSpan;
                const Floats force = splat(constants.stiffness[spring]) * (span - splat(constants.restLength[spring])) +
                                     splat(constants.damping) * separating;
                pull = pull + offset * (force * perSpan * load(present + other));
            }
        }
        // The air acts on the square to the right of the vertex and below it, if there is one.
        const Lanes3 normal =
            unitOr(cross(load(positions, cell + 1) - p, load(positions, cell + down) - p), splat(Vec3(0)));
        const Lanes3 air = load(grid[ClothGrid::Wind], cell) - v;
        const Lanes3 felt =
            normal * (dot(air, normal) * splat(1 - constants.skinDrag)) + air * splat(constants.skinDrag);
        pull = pull + felt * (splat(constants.drag) * load(present + cell + down + 1));

        const Mask isFree = load(grid.column(ClothGrid::Free) + cell) > splat(0.F);
        v = select(isFree, settled(withinTopSpeed(v + pull * splat(constants.seconds))), v);
        if (grid.hasContacts) {
            const Lanes3 out = load(grid[ClothGrid::Surface], cell);
            const Floats gap = dot(out, p) - load(grid.column(ClothGrid::SurfaceLevel) + cell);
            const Floats stopped =
                hn::Max(hn::Max(gap, splat(0.F)) * splat(-1 / constants.seconds) - dot(out, v), splat(0.F));
            v = v + out * stopped;
            // Friction, with a coefficient of a half. It acts before the move, or a cloth at rest would creep.
            v = v - cutTo(across(v, out), stopped * splat(0.5F));
            p = p - out * hn::Min(gap, splat(0.F));
        }
        p = p + v * splat(constants.seconds);
        store(p, nextPositions, cell, end - cell);
        store(v, nextVelocities, cell, end - cell);
    }
}

/// From the six triangles round each vertex. They go in `Wind`, which has done its work.
[[maybe_unused]] void findNormals(ClothGrid& grid, int substeps, std::size_t first, std::size_t end) {
    const std::ptrdiff_t down = grid.rowStride();
    const std::array<std::ptrdiff_t, 7> ring{1, -down, -down - 1, -1, down, down + 1, 1};
    const ConstVectors positions = grid[positionsBefore(substeps)];
    const float* present = grid.column(ClothGrid::Present);
    for (std::size_t cell = first; cell < end; cell += lanes) {
        const Lanes3 p = load(positions, cell);
        Lanes3 sum = splat(Vec3(0));
        for (std::size_t side = 0; side + 1 < ring.size(); ++side) {
            const std::size_t a = cell + ring[side];
            const std::size_t b = cell + ring[side + 1];
            sum = sum + cross(load(positions, a) - p, load(positions, b) - p) * (load(present + a) * load(present + b));
        }
        store(unitOr(sum, splat(Vec3(0))) * load(present + cell), grid[ClothGrid::Wind], cell, end - cell);
    }
}

[[maybe_unused]] void smoothNormals(ClothGrid& grid, int /*substeps*/, std::size_t first, std::size_t end) {
    for (std::size_t cell = first; cell < end; cell += lanes) {
        Lanes3 sum = splat(Vec3(0));
        for (const std::size_t middle : {cell - grid.rowStride(), cell, cell + grid.rowStride()})
            for (const std::size_t other : {middle - 1, middle, middle + 1})
                sum = sum + load(grid[ClothGrid::Wind], other);
        store(unitOr(sum, splat(modelFront)), grid[ClothGrid::Normal], cell, end - cell);
    }
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

void ClothGrid::reset(int columns, int rows) {
    rowStride_ = columns + 2;
    end_ = cellAt(columns, rows - 1);
    columnSize_ = cellAt(columns, rows + 1) + maxLanes;
    values_.assign(columnSize_ * Columns, 0);
    for (int row = 0; row < rows; ++row) std::fill_n(column(Present) + cellAt(0, row), columns, 1.F);
    hasContacts = false;
}

void solveCloth(ClothGrid& grid, SimdLevel simd, Workers& workers) {
    const auto run = [&](auto pass, int substep) {
        workers.inRanges(grid.end() - grid.first(), [&](std::size_t start, std::size_t size) {
            pass(grid, substep, grid.first() + start, grid.first() + start + size);
        });
    };
    for (int substep = 0; substep < grid.constants.substeps; ++substep) run(COVEY_KERNEL(moveVertices, simd), substep);
    run(COVEY_KERNEL(findNormals, simd), grid.constants.substeps);
    run(COVEY_KERNEL(smoothNormals, simd), grid.constants.substeps);
}

}  // namespace covey
#endif
