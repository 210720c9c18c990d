#include "core/edit/walkers/walls.h"

#include <algorithm>
#include <cmath>

#include <glm/trigonometric.hpp>

#include "core/edit/new_entities.h"

namespace covey {
namespace {

/// Each end reaches half a thickness past its point, which closes the corner with any wall that starts there.
WallLayout straightWall(Vec3 from, Vec3 to, const WalkerScale& scale) {
    const float length = glm::distance(from, to);
    if (length < scale.wallThickness()) return {};
    const Vec3 center = (from + to) / 2.F;
    // A half turn gives the same wall.
    const float yaw = std::remainder(glm::degrees(std::atan2(from.z - to.z, to.x - from.x)), 180.F);
    return {{{center + worldUp * (scale.wallHeight() / 2),
              yaw,
              {length + scale.wallThickness(), scale.wallHeight(), scale.wallThickness()}}},
            center,
            {length, 0}};
}

Entity newWall(const Scene& scene, const WallLayout::Wall& wall, Vec3 origin) {
    using Object = Value::Object;
    return newEntity(scene, "Wall",
                     Object{{"transform", Object{{"position", roundedFinely(wall.middle - origin)},
                                                 {"rotation", rounded({0, wall.yaw, 0})}}},
                            {"obstacle", Object{{"size", roundedFinely(wall.size)}}}});
}

}  // namespace

WallLayout WallLayout::between(Vec3 from, Vec3 to, bool isOneWall, const WalkerScale& scale) {
    // Whole centimeters keep the file readable.
    const auto level = [height = std::round(from.y * 1000) / 1000](Vec3 point) {
        return Vec3(std::round(point.x * 100) / 100, height, std::round(point.z * 100) / 100);
    };
    from = level(from);
    to = level(to);
    const Vec3 span = glm::abs(to - from);
    if (isOneWall) return straightWall(from, to, scale);
    if (std::min(span.x, span.z) < scale.doorWidth())
        return straightWall(from, span.x > span.z ? Vec3(to.x, to.y, from.z) : Vec3(from.x, to.y, to.z), scale);

    const float thickness = scale.wallThickness();
    const Vec3 center = (from + to) / 2.F;
    const Vec3 middle = center + worldUp * (scale.wallHeight() / 2);
    // Two of the walls cover the corners, and the others fit between them.
    const Vec3 outer{span.x + thickness, scale.wallHeight(), thickness};
    const Vec3 inner{span.z - thickness, scale.wallHeight(), thickness};
    return {{{middle - Vec3(0, 0, span.z / 2), 0, outer},
             {middle + Vec3(span.x / 2, 0, 0), 90, inner},
             {middle + Vec3(0, 0, span.z / 2), 0, outer},
             {middle - Vec3(span.x / 2, 0, 0), 90, inner}},
            center,
            {span.x, span.z}};
}

Scene withWalls(Scene scene, const WallLayout& layout) {
    std::string room;
    if (layout.isRoom()) {
        const Value transform = Value::Object{{"position", roundedFinely(layout.center)}};
        room = scene.entities.emplace_back(newEntity(scene, "Room", Value::Object{{"transform", transform}})).id();
    }
    for (const WallLayout::Wall& wall : layout.walls) {
        const Entity entity = newWall(scene, wall, layout.isRoom() ? layout.center : Vec3(0));
        scene.entities.push_back(layout.isRoom() ? asChildOf(entity, room) : entity);
    }
    return scene;
}

}  // namespace covey
