#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "core/base/math/aabb.h"
#include "core/base/random.h"
#include "core/scene/components/wind.h"
#include "core/sim/spatial/arc_length_path.h"

namespace covey {

/// The air at one place.
struct AirSample {
    Vec3 velocity{0};  ///< In m/s.
    /// In m/s², toward the inside of a bend. What moves with the air needs this to stay on its streamline.
    Vec3 centripetal{0};
    /// In 1/s. How quickly a particle must take up the velocity, to follow a flow of this speed and size.
    float coupling = 0;
};

/// Much like a sine with a period of 1, and the same on every platform.
inline Vec3 waves(Vec3 at) {
    const Vec3 phase = at - glm::floor(at) - 0.5F;
    return 8.F * phase * (1.F - 2.F * glm::abs(phase));
}

/// A core that turns as one body, in a swirl that slows with the distance (Rankine, 1858).
class VortexFlow {
public:
    /// `axis` is a unit vector.
    VortexFlow(const Wind& wind, Vec3 origin, Vec3 axis) : wind_(&wind), origin_(origin), axis_(axis) {}

    AirSample at(Vec3 point) const;

private:
    const Wind* wind_;
    Vec3 origin_;
    Vec3 axis_;
};

/// A sum of plane waves in random directions (Kraichnan, 1970). Each moves the air square to its own direction, so the
/// sum has no divergence. Its root mean square is the wind's speed.
class TurbulentFlow {
public:
    /// `time` is in seconds. The eddies move and turn with the placement, and ignore its scale.
    TurbulentFlow(const Wind& wind, const AffineTransform& placement, Random random, double time);

    AirSample at(Vec3 point) const;

private:
    /// Three waves, one in each part of a vector.
    struct Waves {
        AffineTransform phase;  ///< From a place, relative to the origin, to their phases in turns.
        AffineTransform swing;  ///< From their values to a velocity.
    };

    Vec3 origin_;
    float coupling_;
    std::array<Waves, 4> waves_;
};

/// Along the corridor of a path, and toward its middle from its outer half. It dies away at twice the radius.
class PathFlow {
public:
    /// `space` takes the route into the world, and `dt` is the tick in seconds. It keeps the memory that it has.
    void assign(const ArcLengthPath& route, const AffineTransform& space, float speed, float dt);

    AirSample at(Vec3 point) const;

private:
    /// Round some pieces in a row.
    struct Node {
        Aabb box;
        float perSquaredRadius = 0;  ///< Of the widest of them.
    };
    struct Nearest {
        float squared;  ///< Of the distance, in radii of the corridor.
        std::size_t piece = 0;
        float along = 0;  ///< In meters from the piece's start.
    };

    /// Fills in the node of the pieces from `first` up to `end`, and those below it.
    Node build(std::size_t node, std::size_t first, std::size_t end);
    void search(std::size_t node, std::size_t first, std::size_t end, Vec3 point, Nearest& best) const;
    Vec3 pointAt(float distance) const;

    const ArcLengthPath* route_ = nullptr;
    AffineTransform toWorld_;
    AffineTransform toRoute_;
    float speed_ = 0;
    float dt_ = 0;
    std::vector<Node> nodes_;  ///< A binary tree. The children of node n are 2n + 1 and 2n + 2.
};

}  // namespace covey
