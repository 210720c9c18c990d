#include "core/sim/loop/cyclic_solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace covey {

CyclicSolver::CyclicSolver(std::size_t points, double a, double v, double p)
    : band_(points), fullRows_{std::vector<double>(points), std::vector<double>(points)} {
    const std::array byDistance{6 * a + 2 * v + p, -4 * a - v, a};
    const auto firstOf = [&](std::size_t row) { return row < 2 || row + 2 >= points ? 0 : row - 2; };
    for (std::size_t row = 0; row < points; ++row) {
        for (std::size_t other = firstOf(row); other <= row; ++other) {
            const std::size_t distance = std::min(row - other, points - (row - other));
            double sum = distance < byDistance.size() ? byDistance.at(distance) : 0;
            for (std::size_t inner = std::max(firstOf(row), firstOf(other)); inner < other; ++inner)
                sum -= at(row, inner) * at(other, inner);
            // The full rows fade away from the ends, and numbers that are all but 0 are slow.
            if (other < row && std::abs(sum) < 1e-100) sum = 0;
            at(row, other) = other == row ? 1 / std::sqrt(sum) : sum * at(other, other);
        }
    }
}

void CyclicSolver::solve(std::span<glm::dvec3> values) const {
    const std::size_t banded = values.size() - 2;
    const auto& [first, second] = fullRows_;
    glm::dvec3 last(0);
    glm::dvec3 beforeLast(0);
    glm::dvec3 firstEnd = values[banded];
    glm::dvec3 secondEnd = values[banded + 1];
    for (std::size_t row = 0; row < banded; ++row) {
        values[row] = (values[row] - beforeLast * band_[row][0] - last * band_[row][1]) * band_[row][2];
        beforeLast = std::exchange(last, values[row]);
        firstEnd -= last * first[row];
        secondEnd -= last * second[row];
    }
    firstEnd *= first[banded];
    secondEnd = (secondEnd - firstEnd * second[banded]) * second[banded + 1];

    values[banded + 1] = secondEnd *= second[banded + 1];
    values[banded] = firstEnd = (firstEnd - secondEnd * second[banded]) * first[banded];
    // The band has zeros in the places of the full rows.
    for (std::size_t row = banded; row-- > 0;)
        values[row] = (values[row] - firstEnd * first[row] - secondEnd * second[row] -
                       values[row + 2] * band_[row + 2][0] - values[row + 1] * band_[row + 1][1]) *
                      band_[row][2];
}

}  // namespace covey
