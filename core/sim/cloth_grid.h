#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec4.hpp>

#include "core/base/aligned_vector.h"
#include "core/base/math/affine_transform.h"
#include "core/base/math/vectors.h"
#include "core/base/simd_level.h"
#include "core/scene/components/cloth.h"
#include "core/scene/components/wind.h"

namespace covey {

class Workers;

/// The numbers of one substep. Forces are divided by a vertex's mass.
struct ClothConstants {
    /// The springs that leave a vertex, in columns and rows. As many come in from the opposite sides.
    static constexpr std::array<std::array<int, 2>, 5> springs{{{1, 0}, {0, 1}, {1, 1}, {2, 0}, {0, 2}}};
    /// In m/s along each axis. It keeps a cloth finite that has been given too few substeps.
    static constexpr float topSpeed = 1e4F;
    /// With more than this many, a substep's move can be lost in the rounding of a place in the world.
    static constexpr int manySubsteps = 400;
    /// In meters. It lies this far above the ground.
    static constexpr float leastThickness = 0.005F;
    /// The coefficient, on obstacles and on the ground.
    static constexpr float friction = 0.5F;

    /// For the cloth as this placement stretches it.
    static ClothConstants of(const Cloth& cloth, const AffineTransform& placement, float tickSeconds);

    /// How far its vertices stay from an obstacle, so that a curved one does not show between them.
    float thickness() const { return leastThickness + 0.2F * restLength[2]; }
    /// Shares the tick's substeps among rounds, with none made longer.
    void cutInto(int rounds, float tickSeconds);
    /// In seconds, of all the substeps.
    float span() const { return seconds * float(substeps); }

    std::array<float, springs.size()> stiffness{};
    std::array<float, springs.size()> restLength{};
    float damping = 0;
    float drag = 0;
    float skinDrag = 0;  ///< A share of `drag`.
    float gravity = 0;
    float seconds = 0;
    int substeps = 1;
};

/// Keeps a point within a square of the grid in front of a plane: dot(`normal`, its move) is at least `level`.
struct ClothContact {
    glm::vec4 weights{0};  ///< Of the square's corners in the point.
    glm::vec4 shares{0};   ///< How far each corner goes, when the point is moved by 1.
    Vec3 normal{0};
    float level = 0;
    Vec3 velocity{0};       ///< Of the obstacle. The level rises with it.
    std::int32_t cell = 0;  ///< The square's top left corner.
};

/// One cloth in one tick, as packed columns. Two cells or more that are not `Present` lie round the vertices on every
/// side, so that a pass reads neighbors without asking where the edges are. Each row is whole SIMD registers.
class ClothGrid {
public:
    /// Vectors take three columns. A vertex is kept where dot(`Surface`, its move) is at least `SurfaceLevel`, which
    /// rises with `SurfaceVelocity`.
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
        SurfaceVelocity = 24,
        Start = 27,
        Columns = 30
    };

    /// Leaves all zero but `Present`.
    void reset(int columns, int rows, Workers& workers);

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    std::ptrdiff_t rowStride() const { return rowStride_; }
    std::size_t cellAt(int column, int row) const { return std::size_t((row + 2) * rowStride_ + column) + maxLanes; }
    /// Of the square to the right of a cell and below it. The corners count from 0 to 3, row by row.
    std::size_t cornerOf(std::size_t cell, int corner) const {
        return cell + std::size_t(corner % 2 + corner / 2 * rowStride_);
    }
    /// Calls `visit(cell)` for each vertex of some rows, in order.
    template <class Visit>
    void forCells(int firstRow, int count, const Visit& visit) const {
        for (int row = firstRow; row < firstRow + count; ++row)
            for (std::size_t cell = cellAt(0, row); cell < cellAt(columns(), row); ++cell) visit(cell);
    }
    /// Passes run over the cells from `first` up to `end`.
    std::size_t first() const { return cellAt(0, 0); }
    std::size_t end() const { return end_; }
    std::size_t columnSize() const { return columnSize_; }
    std::span<float> values() { return values_; }
    float* column(int which) { return values_.data() + std::size_t(which) * columnSize_; }
    Vectors<float> operator[](Column first) { return {column(first), column(first + 1), column(first + 2)}; }

    ClothConstants constants;
    /// Whether the positions are moves away from `Start`, which keep their digits however small they are.
    bool isRelative = false;
    bool hasContacts = false;  ///< Whether the surfaces and `contacts` count. The grid is then relative.
    bool hasGround = false;
    bool needsNormals = true;
    /// In four colors, in each of which no two squares share a vertex. Those of one square lie together.
    std::vector<ClothContact> contacts;
    std::array<std::size_t, 4> colorEnds{};
    std::vector<AlignedVector<float>> springForces;  ///< Working memory, for each thread.

private:
    int columns_ = 0;
    int rows_ = 0;
    std::ptrdiff_t rowStride_ = 0;
    std::size_t end_ = 0;
    std::size_t columnSize_ = 0;
    AlignedVector<float> values_;
};

/// A substep reads one pair of position and velocity, and writes the other. This is the one that it reads.
inline ClothGrid::Column positionsBefore(int substep) {
    return substep % 2 == 0 ? ClothGrid::Position : ClothGrid::NextPosition;
}

/// Takes a grid through its substeps, and sets its normals if it needs them.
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
