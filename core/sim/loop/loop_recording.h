// What closing a loop works on. A member's track is sampled at knots, which are evenly spaced in time, and ends up as a
// closed cubic B-spline with a control point at each. The differences of those points bound the spline's speed and
// acceleration, so limits that hold at the knots hold at every tick.

#pragma once

#include "core/sim/spatial/periodic_box.h"
#include "core/sim/world/obstacle_set.h"
#include "core/sim/world/world_state.h"

namespace covey {

/// A member at one knot of the run without the loop.
struct Knot {
    Vec3 position{0};  ///< It goes on across bounds that wrap.
    Vec3 front{0, 0, 1};
    float minSpeed = 0;
    float maxSpeed = 0;
    float maxAcceleration = 0;
    float spacing = everywhere;  ///< To its nearest neighbor.
    std::uint16_t state = 0;
    bool isPerched = false;
    bool isInShape = false;  ///< Whether it hovers at its place in one.
};

struct LoopTrack {
    /// The number of knots in the loop.
    std::size_t size() const { return points.size(); }
    /// For any knot, of this round or of another.
    Vec3 pointAt(std::ptrdiff_t knot) const {
        const std::ptrdiff_t count = std::ssize(points);
        if (knot >= 0 && knot < count) return points[std::size_t(knot)];
        return knot < 0 ? pointAt(knot + count) - lap : pointAt(knot - count) + lap;
    }
    /// On the spline, at a time in knots.
    Vec3 positionAt(double time) const;

    std::uint32_t index = 0;
    float radius = 0;
    /// As they were recorded, which is for longer than the loop. Retiming leaves one for each of its knots, and its
    /// end.
    std::vector<Knot> knots;
    std::vector<Vec3> points;  ///< The control points.
    Vec3 lap{0};               ///< How far it goes in a round, through bounds that wrap.
};

struct RecordedFlock {
    /// Back in the bounds, if they wrap.
    Vec3 wrapped(Vec3 point) const {
        if (wrapSize == Vec3(0)) return point;
        return point - glm::floor((point - boundsCenter) / glm::max(wrapSize, 1e-9F) + 0.5F) * wrapSize;
    }

    EntityIndex entity = 0;
    bool hasBodies = true;
    bool collides = false;
    bool flies = false;
    bool hasKeys = false;
    /// Whether something beside its steering accelerates it, so that its limit says little.
    bool exceedsItsLimit = false;
    FlockParameters parameters;  ///< At time 0.
    Vec3 boundsCenter{0};
    Vec3 wrapSize{0};               ///< 0 along an axis that does not wrap.
    float floor = -everywhere;      ///< The least height of a member's center.
    std::vector<LoopTrack> tracks;  ///< In the order of their indexes.

    // Means over the loop's time, without the loop.
    float spacing = 0;
    float order = 0;

    std::string refusal;  ///< Why it cannot loop. Empty if it can.
    LoopSeam seam;
};

struct LoopRecording {
    float secondsApart() const { return seconds / float(knots); }

    std::int64_t period = 0;  ///< In ticks.
    float seconds = 0;
    std::size_t knots = 0;  ///< In the loop.
    std::vector<RecordedFlock> flocks;
    std::vector<Obstacles> obstacles;  ///< By knot.
    std::shared_ptr<const Plan> plan;  ///< Which those point into.
};

/// The weights of the four control points round a time, which is `share` of the way from the second to the third.
inline glm::dvec4 splineWeights(double share) {
    const double rest = 1 - share;
    const auto inner = [](double x) { return (3 * x - 6) * x * x + 4; };
    return glm::dvec4(rest * rest * rest, inner(share), inner(rest), share * share * share) / 6.0;
}

inline Vec3 LoopTrack::positionAt(double time) const {
    const auto knot = std::ptrdiff_t(std::floor(time));
    const glm::dvec4 weights = splineWeights(time - double(knot));
    // From one of them, so that a member that stands keeps its bits.
    const Vec3 base = pointAt(knot);
    glm::dvec3 sum(base);
    for (int at = 0; at < 4; ++at) sum += glm::dvec3(pointAt(knot - 1 + at) - base) * weights[at];
    return sum;
}

}  // namespace covey
