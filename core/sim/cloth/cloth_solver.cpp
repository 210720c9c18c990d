// A mass-spring cloth with stretch, shear and bend springs (Provot, 1995), integrated by semi-implicit Euler in
// substeps. A substep reads one copy of the positions and velocities and writes the other, so every vertex is
// independent of the order of work, on any number of threads. A spring pulls its two ends by exactly opposite forces,
// so it is worked out once, at the end that comes first, and kept for the other. The contacts within triangles follow
// each substep, one after another.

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

/// One substep of some rows, from the top down.
template <bool IsRelative>
class RowSweep {
public:
    HWY_INLINE RowSweep(ClothGrid& grid, int substep, AlignedVector<float>& forces)
        : grid_(&grid),
          constants_(grid.constants),
          substep_(substep),
          down_(std::size_t(grid.rowStride())),
          columns_(std::size_t(grid.columns())),
          velocities_(grid[ClothGrid::Column(positionsBefore(substep) + 3)]),
          present_(grid.column(ClothGrid::Present)) {
        // Left of each row of forces are zeros.
        forces.assign(3 * keptRows * (down_ + maxLanes), 0);
        forces_ = forces.data() + maxLanes;
    }

    HWY_INLINE void run(int firstRow, int endRow) {
        for (int row = std::max(firstRow - 2, 0); row < firstRow; ++row) {
            keepForces<Below>(row);
            keepForces<Diagonal>(row);
            keepForces<SecondBelow>(row);
        }
        for (int row = firstRow; row < endRow; ++row) {
            // A register cannot at once read forces that straddle what it has just written, so these go first.
            keepForces<Right, SecondRight>(row);
            for (std::size_t column = 0; column < columns_; column += lanes) move(row, column);
        }
    }

private:
    /// As in ClothConstants.
    enum Spring : std::uint8_t { Right, Below, Diagonal, SecondRight, SecondBelow };
    static constexpr std::size_t keptRows = 7;

    /// On the vertices of a row, of the springs that leave them. Each is kept only until its other end has read it.
    HWY_INLINE Vectors<float> forcesOf(Spring spring, int row) const {
        constexpr std::array<std::size_t, 5> firstOf{0, 1, 2, 4, 5};
        const std::size_t size = down_ + maxLanes;
        float* x = forces_ + 3 * size * (firstOf[spring] + (spring == Diagonal || spring == SecondBelow ? row & 1 : 0));
        return {x, x + size, x + 2 * size};
    }

    HWY_INLINE Lanes3 forceOf(Spring spring, const Offsets<IsRelative>& offsets, const Lanes3& v,
                              std::size_t cell) const {
        const std::size_t other =
            cell + ClothConstants::springs[spring][0] + ClothConstants::springs[spring][1] * down_;
        const Lanes3 offset = offsets.to(other);
        const Floats span = length(offset);
        const Floats perSpan = inverse(span);
        const Floats separating = dot(load(velocities_, other) - v, offset) * perSpan;
        const Floats force = splat(constants_.stiffness[spring]) * (span - splat(constants_.restLength[spring])) +
                             splat(constants_.damping) * separating;
        return offset * (force * perSpan * load(present_ + other));
    }

    template <Spring... Springs>
    HWY_INLINE void keepForces(int row) const {
        for (std::size_t column = 0; column < columns_; column += lanes) {
            const std::size_t cell = grid_->cellAt(0, row) + column;
            const Offsets<IsRelative> offsets(*grid_, substep_, cell);
            const Lanes3 v = load(velocities_, cell);
            (store(forceOf(Springs, offsets, v, cell), forcesOf(Springs, row), column), ...);
        }
    }

    /// Adds the forces of the two springs of one kind that a vertex has.
    template <Spring Kind>
    HWY_INLINE Lanes3 pulled(const Lanes3& pull, const Offsets<IsRelative>& offsets, const Lanes3& v, int row,
                             std::size_t column, std::size_t cell) const {
        constexpr std::array<int, 2> apart = ClothConstants::springs[Kind];
        const Vectors<float> earlier = forcesOf(Kind, row - apart[1]);
        const Lanes3 incoming = load({earlier.x - apart[0], earlier.y - apart[0], earlier.z - apart[0]}, column);
        if constexpr (apart[1] == 0) return pull + load(forcesOf(Kind, row), column) - incoming;
        const Lanes3 outgoing = forceOf(Kind, offsets, v, cell);
        store(outgoing, forcesOf(Kind, row), column);
        return pull + outgoing - incoming;
    }

    HWY_INLINE void move(int row, std::size_t column) const {
        ClothGrid& grid = *grid_;
        const std::size_t cell = grid.cellAt(0, row) + column;
        const Offsets<IsRelative> offsets(grid, substep_, cell);
        Lanes3 p = offsets.position;
        Lanes3 v = load(velocities_, cell);
        Lanes3 pull = splat(worldUp * -constants_.gravity);
        pull = pulled<Right>(pull, offsets, v, row, column, cell);
        pull = pulled<Below>(pull, offsets, v, row, column, cell);
        pull = pulled<Diagonal>(pull, offsets, v, row, column, cell);
        pull = pulled<SecondRight>(pull, offsets, v, row, column, cell);
        pull = pulled<SecondBelow>(pull, offsets, v, row, column, cell);
        // The air acts on the square to the right of the vertex and below it, if there is one.
        const Lanes3 normal = unitOr(cross(offsets.to(cell + 1), offsets.to(cell + down_)), splat(Vec3(0)));
        const Lanes3 air = load(grid[ClothGrid::Wind], cell) - v;
        const Lanes3 felt =
            normal * (dot(air, normal) * splat(1 - constants_.skinDrag)) + air * splat(constants_.skinDrag);
        pull = pull + felt * (splat(constants_.drag) * load(present_ + cell + down_ + 1));

        const Floats seconds = splat(constants_.seconds);
        const Mask isFree = load(grid.column(ClothGrid::Free) + cell) > splat(0.F);
        v = select(isFree, settled(withinTopSpeed(v + pull * seconds)), v);
        if (grid.hasContacts) {
            const Lanes3 out = load(grid[ClothGrid::Surface], cell);
            const Lanes3 surfaceVelocity = load(grid[ClothGrid::SurfaceVelocity], cell);
            const Floats level = load(grid.column(ClothGrid::SurfaceLevel) + cell);
            stopAt(out, dot(out, p) - level, surfaceVelocity, constants_.seconds, p, v);
            store(level + dot(out, surfaceVelocity) * seconds, grid.column(ClothGrid::SurfaceLevel) + cell);
        }
        if (grid.hasGround)
            stopAt(onlyWhere(isFree, splat(worldUp)), offsets.start.y - splat(ClothConstants::leastThickness) + p.y,
                   splat(Vec3(0)), constants_.seconds, p, v);
        store(p + v * seconds, grid[positionsBefore(substep_ + 1)], cell);
        store(v, grid[ClothGrid::Column(positionsBefore(substep_ + 1) + 3)], cell);
    }

    ClothGrid* grid_;
    ClothConstants constants_;
    int substep_;
    std::size_t down_;
    std::size_t columns_;
    ConstVectors velocities_;
    const float* present_;
    float* forces_;
};

[[maybe_unused]] void moveVertices(ClothGrid& grid, int substep, int firstRow, int endRow,
                                   AlignedVector<float>& forces) {
    if (grid.isRelative)
        RowSweep<true>(grid, substep, forces).run(firstRow, endRow);
    else
        RowSweep<false>(grid, substep, forces).run(firstRow, endRow);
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

void ClothGrid::reset(int columns, int rows, Workers& workers) {
    columns_ = columns;
    rows_ = rows;
    rowStride_ = std::ptrdiff_t((std::size_t(columns) + 1) / maxLanes * maxLanes + maxLanes);
    end_ = cellAt(columns, rows - 1);
    columnSize_ = cellAt(0, rows + 2) + maxLanes;
    values_.resize(columnSize_ * Columns);
    workers.inRanges(columnSize_, [&](std::size_t first, std::size_t size) {
        for (int which = 0; which < Columns; ++which) std::fill_n(column(which) + first, size, 0.F);
    });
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
    // A band works out again the springs that come into it, so there are no more bands than threads.
    const int bands = std::clamp(grid.columns() * grid.rows() / int(Workers::rangeSize), 1, workers.threads());
    grid.springForces.resize(std::size_t(workers.threads()));
    for (int substep = 0; substep < grid.constants.substeps; ++substep) {
        if (abandon && abandon->load(std::memory_order_relaxed)) return;
        workers.forEach(std::size_t(bands), [&](std::size_t band, std::size_t thread) {
            COVEY_KERNEL(moveVertices, simd)(grid, substep, grid.rows() * int(band) / bands,
                                             grid.rows() * int(band + 1) / bands, grid.springForces[thread]);
        });
        solveContacts(grid, substep);
    }
    if (!grid.needsNormals) return;
    run(COVEY_KERNEL(findNormals, simd), grid.constants.substeps);
    run(COVEY_KERNEL(smoothNormals, simd), grid.constants.substeps);
}

}  // namespace covey
#endif
