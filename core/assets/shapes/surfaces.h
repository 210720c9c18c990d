// What the built-in creatures are made of: lofted bodies, and sheets that are stretched over ribs.

#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "core/assets/shapes/mesh_builder.h"

namespace covey {

/// The sine and the cosine of an angle in whole turns.
float sinTurns(float turns);
float cosTurns(float turns);
/// From 0 at `from` to 1 at `to`, with no jolt at either. `from` may be the larger.
float eased(float from, float to, float value);
/// A rotation about a point, by degrees about Z, then X, then Y.
AffineTransform turnedAbout(Vec3 pivot, Vec3 degrees);

/// The Catmull-Rom spline that passes through `keyAt(i)` at place i, for `count` keys.
template <class KeyAt>
auto splineAt(std::size_t count, float place, const KeyAt& keyAt) {
    const std::size_t at = std::min(std::size_t(std::max(place, 0.F)), count - 2);
    const float t = place - float(at);
    const auto from = keyAt(at);
    const auto to = keyAt(at + 1);
    const auto leaving = at > 0 ? (to - keyAt(at - 1)) / 2.F : to - from;
    const auto arriving = at + 2 < count ? (keyAt(at + 2) - from) / 2.F : to - from;
    return glm::mix(from, to, t * t * (3 - 2 * t)) + (leaving * (1 - t) - arriving * t) * (t * (1 - t));
}

/// The ends of `steps` equal steps from 0 to `last`.
std::vector<float> evenPlaces(float last, int steps);

/// A rounded body that passes through elliptical rings, all square to the line between its ends. A place along it
/// counts rings, and may lie between two.
struct Loft {
    struct Ring {
        Vec3 center{0};
        Vec2 radii{0};  ///< Along `side`, and square to that.
    };
    /// `round` is a point on the unit circle, whose Y is up on a body that runs toward -Z.
    using Paint = std::function<Vec3(float place, Vec2 round)>;

    std::vector<Ring> rings;
    Vec3 side{1, 0, 0};

    Ring ringAt(float place) const;
    Vec3 pointAt(float place, Vec2 round) const;
    /// It closes to a point at the first and the last of `places`.
    void addTo(MeshBuilder& builder, const std::vector<float>& places, int around, const Paint& paint) const;
    /// From end to end, with `steps` between one ring and the next.
    void addTo(MeshBuilder& builder, int steps, int around, Vec3 color) const;
};

/// The unit sphere, once it is placed.
void addEllipsoid(MeshBuilder& builder, const AffineTransform& placement, int around, Vec3 color);
/// A lens that bulges toward `gaze`, with a black pupil that has the share `pupil` of its radius.
void addEye(MeshBuilder& builder, Vec3 center, Vec3 gaze, float radius, Vec3 iris, float pupil);
/// A thin, straight limb whose radius runs from the first of `radii` to the second.
void addRod(MeshBuilder& builder, Vec3 from, Vec3 to, Vec2 radii, Vec3 color, Vec3 side = {1, 0, 0});

/// A wing or a fin.
struct Sheet {
    struct Rib {
        Vec3 root{0};
        Vec3 tip{0};
    };

    std::vector<Rib> ribs;

    /// `across` runs from 0 at the first rib to 1 at the last, and `along` from 0 at their roots to 1 at their tips.
    Vec3 pointAt(float across, float along) const;
};

/// A patch with a vertex for each pair of values.
void addPatch(MeshBuilder& builder, const std::vector<float>& acrosses, const std::vector<float>& alongs,
              const std::function<MeshBuilder::Vertex(float across, float along)>& vertexAt);

}  // namespace covey
