#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/base/math/affine_transform.h"
#include "core/base/math/vectors.h"
#include "core/base/simd_level.h"
#include "core/scene/components/cloth.h"
#include "core/scene/components/wind.h"

namespace covey {

/// The numbers of one substep. Forces are divided by a vertex's mass.
struct ClothConstants {
    /// The springs that leave a vertex, in columns and rows. As many come in from the opposite sides.
    static constexpr std::array<std::array<int, 2>, 5> springs{{{1, 0}, {0, 1}, {1, 1}, {2, 0}, {0, 2}}};
    /// In m/s along each axis. It keeps a cloth finite that has been given too few substeps.
    static constexpr float topSpeed = 1e4F;

    /// For the cloth as this placement stretches it.
    static ClothConstants of(const Cloth& cloth, const AffineTransform& placement, float tickSeconds);

    /// How far its vertices stay from an obstacle, so that a curved one does not show between them.
    float thickness() const { return 0.005F + 0.2F * restLength[2]; }

    std::array<float, springs.size()> stiffness{};
    std::array<float, springs.size()> restLength{};
    float damping = 0;
    float drag = 0;
    float skinDrag = 0;  ///< A share of `drag`.
    float gravity = 0;
    float seconds = 0;
    int substeps = 1;
};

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

    ClothConstants constants;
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

}  // namespace covey
