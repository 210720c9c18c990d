// A uniform grid, built anew in each tick by a counting sort of the agents (as in Hoetzlein, 2014). The sort is stable,
// so the order of the slots depends only on the positions and the last order. A cell's coordinates are taken modulo a
// power of two, which bounds the table however far an agent strays.

#include "core/sim/spatial/grid.h"

#include <algorithm>
#include <bit>

#include "core/base/sort.h"
#include "core/base/workers.h"
#include "core/sim/simd/vectorized.h"

namespace covey {
namespace {

constexpr std::size_t cellsPerAgent = 4;
constexpr std::size_t sampleSize = 128;

/// In cells. Coordinates are cut to this, so that they fit an integer.
constexpr double farthestCell = 1e9;
/// Cells are a little larger than asked, so that rounding in a distance cannot reach past them.
constexpr double slack = 1.0001;

struct Extent {
    double low = 0;
    double size = 0;
};

/// Where most of the values lie, judged from a sample without its extremes.
Extent bulkOf(std::span<const float> values) {
    std::array<float, sampleSize> storage{};
    const std::span sample = std::span(storage).first(std::min(values.size(), sampleSize));
    if (sample.empty()) return {};
    // Steps of the golden ratio do not fall in with the rows of an order that is already sorted.
    for (std::size_t i = 0; i < sample.size(); ++i)
        sample[i] =
            values[values.size() <= sampleSize ? i
                                               : std::uint32_t(i * 0x9e3779b9U) * std::uint64_t{values.size()} >> 32U];
    sortRange(sample);
    const std::size_t dropped = sample.size() / 32;
    const double size = double(sample[sample.size() - 1 - dropped]) - sample[dropped];
    return {sample[dropped] - size * 0.05, size * 1.1};
}

}  // namespace

void Grid::fit(const Members& members, float cellSize) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Extent bulk = bulkOf(members.column(Members::Position + axis));
        scale_.at(axis) = (axis == 0 ? slices : 1) / (cellSize * slack);
        origin_.at(axis) = std::floor(bulk.low * scale_.at(axis));
        const double cells =
            std::min(std::floor((bulk.low + bulk.size) * scale_.at(axis)) - origin_.at(axis), farthestCell);
        bits_.at(axis) = std::bit_width(std::uint32_t(cells));
    }
    const std::uint32_t budget = std::bit_width(cellsPerAgent * members.count() | 1U) - 1;
    while (bits_[0] + bits_[1] + bits_[2] > budget) --*std::ranges::max_element(bits_);
}

void Grid::cellsOf(ConstVectors positions, std::span<std::uint32_t> cells, SimdLevel simd) const {
    // Doubles keep neighbors in adjacent cells even far from the origin.
    const auto along = [scale = scale_, origin = origin_, bits = bits_](std::size_t axis, float at) {
        const double cell = std::min(std::max(at * scale[axis] - origin[axis], -farthestCell), farthestCell);
        return std::uint32_t(std::int32_t(cell + 0x1p30)) & ((1U << bits[axis]) - 1);
    };
    vectorized(simd, cells.size(), [=, bits = bits_](std::size_t i) {
        cells[i] =
            (along(2, positions.z[i]) << bits[1] | along(1, positions.y[i])) << bits[0] | along(0, positions.x[i]);
    });
}

void Grid::sort(const Members& members, float cellSize, Members& sorted, Workers& workers, SimdLevel simd) {
    const std::size_t count = members.count();
    fit(members, cellSize);
    cells_.resize(count);
    workers.inRanges(count, [&](std::size_t first, std::size_t size) {
        cellsOf(members[Members::Position].from(first), std::span(cells_).subspan(first, size), simd);
    });

    sort_.reserve(cellsPerAgent * count);
    sort_.sort(cells_, bits_[0] + bits_[1] + bits_[2], workers);
    sorted.gather(members, sources(), workers);
}

std::span<const Grid::Run> Grid::runsNear(std::uint32_t first, std::uint32_t last, float radius, Runs& runs) const {
    const std::uint32_t width = 1U << bits_[0];
    const std::uint32_t height = 1U << bits_[1];
    const std::uint32_t depth = 1U << bits_[2];
    const std::uint32_t reach = width == 1 ? 0 : std::min(std::uint32_t(radius * scale_[0] * slack) + 1, slices);
    const bool isWholeRow = last - first + 2 * reach >= width;
    const std::uint32_t low = isWholeRow ? 0 : (first - reach) & (width - 1);
    const std::uint32_t high = isWholeRow ? width - 1 : (last + reach) & (width - 1);
    const std::uint32_t y = first >> bits_[0];
    const std::uint32_t z = y >> bits_[1];

    std::size_t count = 0;
    for (std::uint32_t dz = 0; dz < std::min(depth, 3U); ++dz) {
        for (std::uint32_t dy = 0; dy < std::min(height, 3U); ++dy) {
            const std::uint32_t row = ((z + dz - 1) & (depth - 1)) << bits_[1] | ((y + dy - 1) & (height - 1));
            const std::uint32_t* start = &sort_.starts()[row << bits_[0]];
            runs[count++] = {start[low <= high ? low : 0], start[high + 1]};
            if (low > high) runs[count++] = {start[low], start[width]};
        }
    }
    return std::span(runs).first(count);
}

}  // namespace covey
