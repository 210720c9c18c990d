#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/problem.h"
#include "core/edit/walkers/upright_box.h"
#include "core/edit/walkers/walker_scale.h"
#include "core/scene/scene.h"

namespace covey {

struct DrawList;
struct Ray;
struct ResolvedScene;
struct View;

/// An opening, in the world.
struct Doorway {
    // The feet of its jambs, on the wall's center line.
    Vec3 from{0};
    Vec3 to{0};
    float thickness = 0;
    float height = 0;  ///< Of the opening, which is that of the wall unless it leaves a lintel.

    float width() const { return glm::distance(from, to); }
    /// The opening fills the cube from -1 to 1 in this.
    AffineTransform space() const;
};

/// A place on an upright box that a doorway can be cut through.
struct WallSpot {
    std::string id;
    UprightBox box;
    Vec3 point{0};
    float floor = 0;  ///< The height that a doorway there starts at.
    WalkerScale scale;

    /// What is at the pixel, if that stands still, is longer than a door is wide, and is not a floor.
    static std::optional<WallSpot> under(const DrawList& list, const std::vector<bool>& ignored, const View& view,
                                         Vec2 pixel);

    /// Where a wall that branches off here starts.
    Vec3 foot() const;
    /// Where a ray meets the wall, or passes within `margin` meters of it.
    std::optional<Vec3> metBy(const Ray& ray, float margin) const;
    /// From here to `end`. Where a walker would not fit between the two, it is a door around this spot. It snaps to
    /// steps of `snap` meters, unless that is 0.
    Doorway doorwayTo(Vec3 end, float snap) const;
};

/// The spot's wall, and the others that run through the doorway, as where two rooms share a side.
std::vector<std::string> wallsAcross(const DrawList& list, const std::vector<bool>& ignored, const WallSpot& spot,
                                     const Doorway& doorway);

/// The gap between two walls in line that a point on the floor is in or close to, if it is up to three doors wide.
std::optional<Doorway> doorwayAround(const DrawList& list, const std::vector<bool>& ignored, Vec3 point);

/// Each of the walls becomes the boxes around the doorway, which are copies of it. One that has children or other
/// components stays where it is for their sake, and has the boxes as children. `resolved` is that of `scene`.
Result<Scene> withDoorway(Scene scene, const ResolvedScene& resolved, const std::vector<std::string>& walls,
                          const Doorway& doorway);

}  // namespace covey
