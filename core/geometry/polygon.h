// Convex polygons on the ground, seen from above. They are in doubles, so that a millimeter still counts a thousand
// kilometers from the origin.

#pragma once

#include <limits>
#include <span>
#include <vector>

#include "core/base/math/aabb.h"

namespace covey {

/// The world's x and z.
using Point = glm::dvec2;

/// More than any distance or cost.
inline constexpr double infinity = std::numeric_limits<double>::infinity();
/// Convex. Its inside is to the left of each edge, where `cross` is positive.
using Polygon = std::vector<Point>;

inline Point pointOf(Vec3 v) { return {v.x, v.z}; }
inline Vec3 atHeight(Point point, double height) { return {point.x, height, point.y}; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double lengthSquared(Point v) { return glm::dot(v, v); }
/// The unit vector that points out of a polygon from an edge that has some length.
inline Point outwardOf(Point from, Point to) { return glm::normalize(Point(to.y - from.y, from.x - to.x)); }

struct Rect {
    Point low{0};
    Point high{0};

    /// There is a point at least.
    static Rect around(std::span<const Point> points);
    Rect grown(double margin) const { return {low - margin, high + margin}; }
    bool overlaps(const Rect& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    double distanceTo(Point point) const { return glm::distance(point, glm::clamp(point, low, high)); }
    Polygon outline() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
    /// A box that holds the space over it between two heights, whatever is lost to rounding.
    Aabb column(double bottom, double top) const {
        const Vec3 least = atHeight(low, bottom);
        const Vec3 most = atHeight(high, top);
        return {least - glm::abs(least) * 1e-6F, most + glm::abs(most) * 1e-6F};
    }
};

/// A plane that is not upright, as a height over each point.
struct HeightPlane {
    Point origin{0};
    double height = 0;  ///< At the origin.
    Point slope{0};

    double at(Point point) const { return height + glm::dot(slope, point - origin); }
};

/// A part of a segment, in shares of its length.
struct Stretch {
    double from = 0;
    double to = 1;

    bool isEmpty() const { return to <= from; }
    /// Keeps the part in which a linear function is not negative, given its values at the segment's ends.
    void keepPositive(double atStart, double atEnd);
    /// The same, for the part in which it is no further from 0 than `limit`.
    void keepWithin(double limit, double atStart, double atEnd) {
        keepPositive(limit - atStart, limit - atEnd);
        keepPositive(limit + atStart, limit + atEnd);
    }
};

/// Calls `visit(from, to)` for each edge. A single point has one edge, of no length.
template <class Visit>
void forEachEdge(std::span<const Point> polygon, const Visit& visit) {
    for (std::size_t at = 0, last = polygon.size() - 1; at < polygon.size(); last = at++)
        visit(polygon[last], polygon[at]);
}

/// The part of a polygon in which the linear function `valueAt(point)` is not negative. It may have no corners.
template <class ValueAt>
Polygon clipped(std::span<const Point> polygon, const ValueAt& valueAt) {
    Polygon kept;
    kept.reserve(polygon.size() + 1);
    forEachEdge(polygon, [&](Point from, Point to) {
        const double before = valueAt(from);
        const double after = valueAt(to);
        if (before * after < 0) kept.push_back(from + (to - from) * (before / (before - after)));
        if (after >= 0) kept.push_back(to);
    });
    return kept;
}

Polygon clippedTo(std::span<const Point> polygon, const Rect& rect);
/// Drops corners within `tolerance` of the one before. False if what is left is no wider than that.
bool tidy(Polygon& polygon, double tolerance);
/// Replaces the points from `first` on by their convex hull, which may be a segment or a point.
void makeHull(std::vector<Point>& points, std::size_t first = 0);

inline Point nearestOnSegment(Point from, Point to, Point point) {
    const Point along = to - from;
    const double reach = glm::dot(point - from, along);
    if (reach <= 0) return from;
    return reach >= lengthSquared(along) ? to : from + along * (reach / lengthSquared(along));
}

/// The point itself if it is inside. The polygon may be a segment or a point.
Point nearestIn(std::span<const Point> polygon, Point point);
/// The part of a segment that is inside a polygon whose edges are moved out by `slack`.
Stretch partInside(std::span<const Point> polygon, Point from, Point to, double slack);

/// By at most this share of its margin does `expanded` reach further than it is asked to.
inline constexpr double expansionError = 0.0356;
/// A polygon round all that is within `rounding` + `margin` of a hull. The margin is above 0.
Polygon expanded(std::span<const Point> hull, double rounding, double margin);

/// A region as convex pieces that do not overlap.
class Region {
public:
    struct Piece {
        Polygon outline;
        Rect bounds;
    };

    /// Pieces that would be no wider than `thinnest` are left out.
    explicit Region(double thinnest) : thinnest_(thinnest) {}

    std::span<const Piece> pieces() const { return pieces_; }
    void add(Polygon outline);
    /// Takes a hole out of the pieces that it reaches into by more than `depth`, and tells whether there were any. What
    /// is taken goes to `taken`, unless that is null.
    bool subtract(const Polygon& hole, double depth, Region* taken = nullptr);

private:
    std::vector<Piece> pieces_;
    double thinnest_;
};

}  // namespace covey
