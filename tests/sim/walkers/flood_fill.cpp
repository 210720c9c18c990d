#include "tests/sim/walkers/flood_fill.h"

#include <algorithm>

namespace covey::test {

FloodFill::FloodFill(const std::vector<Prism>& prisms, Vec2 size, float step)
    : columns_(std::size_t(size.x / cellSize)),
      heights_(columns_ * std::size_t(size.y / cellSize)),
      clearances_(heights_.size(), 1) {
    const auto rows = std::ptrdiff_t(heights_.size() / columns_);
    const auto columns = std::ptrdiff_t(columns_);
    for (const Prism& prism : prisms) {
        const AffineTransform toLocal = AffineTransform::from({prism.center.x, 0, prism.center.y},
                                                              {0, prism.degrees, 0}, {prism.size.x, 1, prism.size.y})
                                            .inverse();
        for (std::size_t cell = 0; cell < heights_.size(); ++cell) {
            const std::size_t row = cell / columns_;
            const Vec3 local = toLocal.point(Vec3(float(cell % columns_) + 0.5F, 0, float(row) + 0.5F) * cellSize);
            if (std::max(std::abs(local.x), std::abs(local.z)) <= 0.5F)
                heights_[cell] = std::max(heights_[cell], glm::mix(prism.lowTop, prism.highTop, local.x + 0.5F));
        }
    }
    constexpr std::ptrdiff_t reach = 18;
    const auto stamp = [&](std::ptrdiff_t x, std::ptrdiff_t z) {
        for (std::ptrdiff_t row = std::max<std::ptrdiff_t>(z - reach, 0); row < std::min(z + reach, rows); ++row) {
            for (std::ptrdiff_t column = std::max<std::ptrdiff_t>(x - reach, 0); column < std::min(x + reach, columns);
                 ++column) {
                float& clearance = clearances_[row * columns + column];
                clearance = std::min(clearance, glm::length(Vec2(column - x, row - z)) * cellSize);
            }
        }
    };
    for (std::ptrdiff_t z = 0; z < rows; ++z) {
        for (std::ptrdiff_t x = 0; x < columns; ++x) {
            const auto isEdgeTo = [&](std::ptrdiff_t offset) {
                return std::abs(heights_[z * columns + x] - heights_[z * columns + x + offset]) > step;
            };
            if (x == 0 || z == 0 || x + 1 == columns || z + 1 == rows || isEdgeTo(1) || isEdgeTo(columns)) stamp(x, z);
        }
    }
}

bool FloodFill::fits(Vec2 point, float radius) const { return clearances_[cellOf(point)] >= radius; }

std::vector<bool> FloodFill::reachedFrom(Vec2 start, float radius) const {
    std::vector<bool> isReached(heights_.size());
    for (std::vector<std::size_t> open{cellOf(start)}; !open.empty();) {
        const std::size_t cell = open.back();
        open.pop_back();
        if (isReached[cell] || clearances_[cell] < radius) continue;
        isReached[cell] = true;
        open.insert(open.end(), {cell - 1, cell + 1, cell - columns_, cell + columns_});
    }
    return isReached;
}

}  // namespace covey::test
