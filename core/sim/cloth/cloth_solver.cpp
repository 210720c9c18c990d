// A mass-spring cloth with stretch, shear and bend springs (Provot, 1995), integrated by semi-implicit Euler in
// substeps. A substep reads one copy of the positions and velocities and writes the other, so every vertex is
// independent of the order of work, on any number of threads. The contacts within triangles follow each substep, one
// after another.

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
        return lesser(greater(part, splat(-ClothConstants::topSpeed)), splat(ClothConstants::topSpeed));
    };
    return {cut(v.x), cut(v.y), cut(v.z)};
}

/// The ways from one vertex to others.
template <bool IsRelative>
struct Offsets {
    HWY_INLINE Offsets(ClothGrid& grid, int substep, std::size_t cell)
        : positions(grid[positionsBefore(substep)]),
          starts(grid[ClothGrid::Start]),
          position(load(positions, cell)),
          start(IsRelative ? load(starts, cell) : splat(Vec3(0))) {}

    HWY_INLINE Lanes3 to(std::size_t other) const {
        if constexpr (IsRelative) return (load(starts, other) - start) + (load(positions, other) - position);
        return load(positions, other) - position;
    }

    ConstVectors positions;
    ConstVectors starts;
    Lanes3 position;
    Lanes3 start;
};

/// Stops a vertex at a plane that is `gap` away, before it moves. Where `out` is zero there is no plane.
HWY_INLINE void stopAt(const Lanes3& out, Floats gap, const Lanes3& surfaceVelocity, float seconds, Lanes3& p,
                       Lanes3& v) {
    const Lanes3 relative = v - surfaceVelocity;
    const Floats stopped = greater(greater(gap, splat(0.F)) * splat(-1 / seconds) - dot(out, relative), splat(0.F));
    // Friction acts before the move, or a cloth at rest would creep.
    v = v + out * stopped - cutTo(across(relative, out), stopped * splat(ClothConstants::friction));
    p = p - out * lesser(gap, splat(0.F));
}

template <bool IsRelative>
void moveVerticesOf(ClothGrid& grid, int substep, std::size_t first, std::size_t end) {
    const ClothConstants constants = grid.constants;
    const std::ptrdiff_t down = grid.rowStride();
    const ConstVectors velocities = grid[ClothGrid::Column(positionsBefore(substep) + 3)];
    const Vectors<float> nextPositions = grid[positionsBefore(substep + 1)];
    const Vectors<float> nextVelocities = grid[ClothGrid::Column(positionsBefore(substep + 1) + 3)];
    const float* present = grid.column(ClothGrid::Present);
    for (std::size_t cell = first; cell < end; cell += lanes) {
        const Offsets<IsRelative> offsets(grid, substep, cell);
        Lanes3 p = offsets.position;
        Lanes3 v = load(velocities, cell);
        Lanes3 pull = splat(worldUp * -constants.gravity);
        for (std::size_t spring = 0; spring < ClothConstants::springs.size(); ++spring) {
            const std::size_t apart = ClothConstants::springs[spring][0] + ClothConstants::springs[spring][1] * down;
            for (const std::size_t other : {cell + apart, cell - apart}) {
                const Lanes3 offset = offsets.to(other);
                const Floats span = length(offset);
                const Floats perSpan = inverse(span);
                const Floats separating = dot(load(velocities, other) - v, offset) * perSpan;
                const Floats force = splat(constants.stiffness[spring]) * (span - splat(constants.restLength[spring])) +
                                     splat(constants.damping) * separating;
                pull = pull + offset * (force * perSpan * load(present + other));
            }
        }
        // The air acts on the square to the right of the vertex and below it, if there is one.
        const Lanes3 normal = unitOr(cross(offsets.to(cell + 1), offsets.to(cell + down)), splat(Vec3(0)));
        const Lanes3 air = load(grid[ClothGrid::Wind], cell) - v;
        const Lanes3 felt =
            normal * (dot(air, normal) * splat(1 - constants.skinDrag)) + air * splat(constants.skinDrag);
        pull = pull + felt * (splat(constants.drag) * load(present + cell + down + 1));

        const Mask isFree = load(grid.column(ClothGrid::Free) + cell) > splat(0.F);
        v = select(isFree, settled(withinTopSpeed(v + pull * splat(constants.seconds))), v);
        if (grid.hasContacts) {
            const Lanes3 out = load(grid[ClothGrid::Surface], cell);
            const Lanes3 surfaceVelocity = load(grid[ClothGrid::SurfaceVelocity], cell);
            const Floats level = load(grid.column(ClothGrid::SurfaceLevel) + cell);
            stopAt(out, dot(out, p) - level, surfaceVelocity, constants.seconds, p, v);
            store(level + dot(out, surfaceVelocity) * splat(constants.seconds),
                  grid.column(ClothGrid::SurfaceLevel) + cell, end - cell);
        }
        if (grid.hasGround)
            stopAt(onlyWhere(isFree, splat(worldUp)), offsets.start.y - splat(ClothConstants::leastThickness) + p.y,
                   splat(Vec3(0)), constants.seconds, p, v);
        p = p + v * splat(constants.seconds);
        store(p, nextPositions, cell, end - cell);
        store(v, nextVelocities, cell, end - cell);
    }
}

[[maybe_unused]] void moveVertices(ClothGrid& grid, int substep, std::size_t first, std::size_t end) {
    if (grid.isRelative)
        moveVerticesOf<true>(grid, substep, first, end);
    else
        moveVerticesOf<false>(grid, substep, first, end);
}

/// From the six triangles round each vertex. They go in `Wind`, which has done its work.
[[maybe_unused]] void findNormals(ClothGrid& grid, int substeps, std::size_t first, std::size_t end) {
    const std::ptrdiff_t down = grid.rowStride();
    const std::array<std::ptrdiff_t, 7> ring{1, -down, -down - 1, -1, down, down + 1, 1};
    const float* present = grid.column(ClothGrid::Present);
    for (std::size_t cell = first; cell < end; cell += lanes) {
        // `Start` is zero unless the grid is relative.
        const Offsets<true> offsets(grid, substeps, cell);
        Lanes3 sum = splat(Vec3(0));
        for (std::size_t side = 0; side + 1 < ring.size(); ++side) {
            const std::size_t a = cell + ring[side];
            const std::size_t b = cell + ring[side + 1];
            sum = sum + cross(offsets.to(a), offsets.to(b)) * (load(present + a) * load(present + b));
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
namespace {

/// Mends the moves that a substep has just made, as `stopAt` would have for a vertex at each contact's point.
void solveContacts(ClothGrid& grid, int substep) {
    const float seconds = grid.constants.seconds;
    const Vectors<float> moves = grid[positionsBefore(substep + 1)];
    const Vectors<float> velocities = grid[ClothGrid::Column(positionsBefore(substep + 1) + 3)];
    for (ClothContact& contact : grid.contacts) {
        Vec3 move(0);
        Vec3 relative = -contact.velocity;
        for (int corner = 0; corner < 4; ++corner) {
            const std::size_t cell = grid.cornerOf(std::size_t(contact.cell), corner);
            move += moves[cell] * contact.weights[corner];
            relative += velocities[cell] * contact.weights[corner];
        }
        contact.level += glm::dot(contact.normal, contact.velocity) * seconds;
        const float depth = contact.level - glm::dot(contact.normal, move);
        const float approach = -glm::dot(contact.normal, relative);
        const float gap = approach * seconds - depth;
        if (depth <= 0 && gap >= 0) continue;
        const float stopped = std::max(approach - std::max(gap, 0.F) / seconds, 0.F);
        const Vec3 push =
            contact.normal * stopped - cutTo(across(relative, contact.normal), stopped * ClothConstants::friction);
        const Vec3 shift = push * seconds - contact.normal * std::min(gap, 0.F);
        for (int corner = 0; corner < 4; ++corner) {
            const std::size_t cell = grid.cornerOf(std::size_t(contact.cell), corner);
            moves.set(cell, moves[cell] + shift * contact.shares[corner]);
            velocities.set(cell, velocities[cell] + push * contact.shares[corner]);
        }
    }
}

}  // namespace

void ClothGrid::reset(int columns, int rows) {
    rows_ = rows;
    rowStride_ = columns + 2;
    end_ = cellAt(columns, rows - 1);
    columnSize_ = cellAt(columns, rows + 1) + maxLanes;
    values_.assign(columnSize_ * Columns, 0);
    for (int row = 0; row < rows; ++row) std::fill_n(column(Present) + cellAt(0, row), columns, 1.F);
    contacts.clear();
    colorEnds = {};
}

void solveCloth(ClothGrid& grid, SimdLevel simd, Workers& workers, const std::atomic<bool>* abandon) {
    const auto run = [&](auto pass, int substep) {
        workers.inRanges(grid.end() - grid.first(), [&](std::size_t start, std::size_t size) {
            pass(grid, substep, grid.first() + start, grid.first() + start + size);
        });
    };
    for (int substep = 0; substep < grid.constants.substeps; ++substep) {
        if (abandon && abandon->load(std::memory_order_relaxed)) return;
        run(COVEY_KERNEL(moveVertices, simd), substep);
        solveContacts(grid, substep);
    }
    if (!grid.needsNormals) return;
    run(COVEY_KERNEL(findNormals, simd), grid.constants.substeps);
    run(COVEY_KERNEL(smoothNormals, simd), grid.constants.substeps);
}

}  // namespace covey
#endif
