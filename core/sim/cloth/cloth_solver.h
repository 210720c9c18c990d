#pragma once

#include <cstddef>
#include <span>
#include <vector>
#include "core/base/simd_level.h"
#include "core/sim/cloth/cloth_plan.h"
#include "core/sim/members.h"

namespace covey {

/// One cloth in one tick, as packed columns. Two cells that are not `Present` lie round the vertices on every side, so
/// that a pass reads neighbors without asking where the edges are.
class ClothGrid {
public:
    /// Vectors take three columns. A vertex is kept where dot(`Surface`, position) is at least `SurfaceLevel`.
    enum Column : unsigned char {
        Position = 0,
        Velocity = 3,
        NextPosition = 6,
        NextVelocity = 9,
        Normal = 12,
        Wind = 15,
        Surface = 18,
        SurfaceLevel = 21,
        Present = 22,
        Free = 23,
        Columns = 24
    };

    /// Leaves all zero but `Present`.
    void reset(int columns, int rows);

    std::ptrdiff_t rowStride() const { return rowStride_; }
    std::size_t cellAt(int column, int row) const { return std::size_t((row + 2) * rowStride_ + column + 2); }
    /// Passes run over the cells from `first` up to `end`.
    std::size_t first() const { return cellAt(0, 0); }
    std::size_t end() const { return end_; }
    std::size_t columnSize() const { return columnSize_; }
    std::span<float> values() { return values_; }
    float* column(int which) { return values_.data() + std::size_t(which) * columnSize_; }
    Vectors<float> operator[](Column first) { return {column(first), column(first + 1), column(first + 2)}; }

    Weave weave;
    bool hasContacts = false;

private:
    std::ptrdiff_t rowStride_ = 0;
    std::size_t end_ = 0;
    std::size_t columnSize_ = 0;
    std::vector<float> values_;
};

/// A substep reads one pair of position and velocity, and writes the other. This is the one that it reads.
inline ClothGrid::Column positionsBefore(int substep) {
    return substep % 2 == 0 ? ClothGrid::Position : ClothGrid::NextPosition;
}

/// Takes a grid through its substeps, and sets its normals.
class ClothSolver {
public:
    ClothSolver() = default;
    virtual ~ClothSolver() = default;
    ClothSolver(const ClothSolver&) = delete;
    ClothSolver& operator=(const ClothSolver&) = delete;

    /// False if it could not, and has left the grid as it was.
    virtual bool solve(ClothGrid& grid) = 0;
};

/// The exact way, which gives the same bits at every level and with any number of threads.
void solveCloth(ClothGrid& grid, SimdLevel simd, Workers& workers);

}  // namespace covey
