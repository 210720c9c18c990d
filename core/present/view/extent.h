#pragma once

#include <array>

#include "core/present/draw_list.h"

namespace covey {

/// The outline of some things: the points that reach furthest toward each face, edge and corner of a cube.
/// A camera fits these much more closely than it would the corners of a box.
class Extent {
public:
    static constexpr std::size_t directions = 27;

    void addBall(Vec3 center, float radius);
    void addBox(Vec3 center, Vec3 size);

    bool isEmpty() const { return isEmpty_; }
    Vec3 center() const;
    const std::array<Vec3, directions>& outline() const { return outline_; }

private:
    std::array<Vec3, directions> outline_{};
    bool isEmpty_ = true;
};

/// Adds what there is to see of an entity: its members, its path, or its place.
void addToExtent(const DrawList& list, EntityIndex entity, Extent& extent);

/// What a first look at a scene should take in: its entities, and the bounds of those that follow no path.
Extent sceneExtent(const DrawList& list);

}  // namespace covey
