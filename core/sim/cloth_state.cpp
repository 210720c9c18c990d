#include "core/sim/cloth_state.h"

#include <algorithm>

#include "core/scene/components/cloth.h"

namespace covey {

ClothState::ClothState(const Cloth& cloth, const AffineTransform& placement)
    : columns(cloth.columns),
      rows(cloth.rows),
      held(placement),
      position(cloth.vertices()),
      velocity(cloth.vertices(), Vec3(0)),
      normal(cloth.vertices(), unitOr(glm::cross(placement.x, placement.y), modelFront)) {
    for (std::size_t vertex = 0; vertex < position.size(); ++vertex)
        position[vertex] = placement.point(cloth.restPlaceOf(vertex));
    before = position;
    isAboveGround = liesAboveGround();
}

ClothState::ClothState(const Cloth& cloth, const ClothState& other) : ClothState(cloth, other.held) {
    for (const auto member : {&ClothState::position, &ClothState::before, &ClothState::velocity, &ClothState::normal})
        this->*member = resampled(other.*member, {other.columns, other.rows}, {columns, rows});
    isAboveGround = other.isAboveGround;
}

std::vector<Vec3> resampled(std::span<const Vec3> values, glm::ivec2 size, glm::ivec2 newSize) {
    std::vector<Vec3> result(std::size_t(newSize.x) * newSize.y);
    const Vec2 last(size - 1);
    for (std::size_t vertex = 0; vertex < result.size(); ++vertex) {
        const Vec2 place = Vec2(vertex % newSize.x, vertex / newSize.x) / Vec2(newSize - 1) * last;
        const Vec2 cell = glm::min(glm::floor(place), last - 1.F);
        const Vec2 share = place - cell;
        const std::size_t top = std::size_t(cell.y) * size.x + std::size_t(cell.x);
        const std::size_t bottom = top + size.x;
        result[vertex] = glm::mix(glm::mix(values[top], values[top + 1], share.x),
                                  glm::mix(values[bottom], values[bottom + 1], share.x), share.y);
    }
    return result;
}

void ClothState::carryTo(const AffineTransform& placement) {
    for (Vec3& point : position) point += placement.origin - held.origin;
    held.origin = placement.origin;
    isAboveGround = liesAboveGround();
}

bool ClothState::liesAboveGround() const {
    return std::ranges::all_of(position, [](Vec3 point) { return point.y > 0; });
}

std::vector<std::uint32_t> trianglesOfGrid(int columns, int rows) {
    std::vector<std::uint32_t> corners;
    const auto down = std::uint32_t(columns);
    for (std::uint32_t top = 0; top < down * std::uint32_t(rows - 1); ++top)
        if (top % down != down - 1)
            corners.insert(corners.end(), {top, top + down, top + down + 1, top, top + down + 1, top + 1});
    return corners;
}

}  // namespace covey
