#include "app/render/backdrop_grid.h"

#include "app/render/qt_types.h"
#include "core/sim/cloth_state.h"

namespace covey {

BackdropGrid::BackdropGrid() {
    constexpr int columns = 21;
    constexpr int rows = 25;
    std::vector<Vec3> vertices;
    vertices.reserve(std::size_t{columns} * rows);
    for (int at = 0; at < columns * rows; ++at)
        vertices.emplace_back(2.F * Vec2(glm::ivec2(at % columns, at / columns)) / Vec2(columns - 1, rows - 1) - 1.F,
                              0);
    setStride(sizeof(Vec3));
    addAttribute(Attribute::PositionSemantic, 0, Attribute::F32Type);
    addAttribute(Attribute::IndexSemantic, 0, Attribute::U32Type);
    setVertexData(bytesOf(vertices));
    setIndexData(bytesOf(trianglesOfGrid(columns, rows)));
    setBounds({-1, -1, 0}, {1, 1, 0});
}

}  // namespace covey
