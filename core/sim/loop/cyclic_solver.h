#pragma once

#include <array>
#include <span>
#include <vector>

#include <glm/ext/vector_double3.hpp>

namespace covey {

/// Solves A x = b for points on a ring, where A is a D₂ᵀD₂ + v D₁ᵀD₁ + p I, and D₁ and D₂ take first and second
/// differences round the ring. It is Cholesky's method. The factor has two diagonals below its own, and two full rows.
class CyclicSolver {
public:
    /// There are at least 6 points. `p` is above 0, and the others are not below it.
    CyclicSolver(std::size_t points, double a, double v, double p);

    /// Turns b into x.
    void solve(std::span<glm::dvec3> values) const;

private:
    /// The factor's entry, which must be one that can be other than 0.
    double& at(std::size_t row, std::size_t column) {
        return row + 2 >= band_.size() ? fullRows_.at(row + 2 - band_.size())[column] : band_[row].at(column + 2 - row);
    }

    std::vector<std::array<double, 3>> band_;  ///< By row, up to the diagonal, whose entry is kept as its inverse.
    std::array<std::vector<double>, 2> fullRows_;
};

}  // namespace covey
