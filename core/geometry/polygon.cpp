#include "core/geometry/polygon.h"

#include <algorithm>
#include <utility>

#include "core/base/sort.h"

namespace covey {
namespace {

/// Whether an edge of the first polygon has all of the second outside it, or inside by at most `depth`.
bool hasSeparatingEdge(std::span<const Point> polygon, std::span<const Point> other, double depth) {
    for (std::size_t at = 0, last = polygon.size() - 1; at < polygon.size(); last = at++) {
        const Point along = polygon[at] - polygon[last];
        const double most = depth * glm::length(along);
        if (std::ranges::all_of(other, [&](Point point) { return cross(along, point - polygon[last]) <= most; }))
            return true;
    }
    return false;
}

}  // namespace

Rect Rect::around(std::span<const Point> points) {
    Rect rect{points[0], points[0]};
    for (const Point point : points) rect = {glm::min(rect.low, point), glm::max(rect.high, point)};
    return rect;
}

void Stretch::keepPositive(double atStart, double atEnd) {
    if (atStart < 0 && atEnd < 0)
        to = from;
    else if (atStart < 0)
        from = std::max(from, atStart / (atStart - atEnd));
    else if (atEnd < 0)
        to = std::min(to, atStart / (atStart - atEnd));
}

Polygon clippedTo(std::span<const Point> polygon, const Rect& rect) {
    Polygon kept(polygon.begin(), polygon.end());
    for (int axis = 0; axis < 2; ++axis) {
        kept = clipped(kept, [&](Point point) { return point[axis] - rect.low[axis]; });
        kept = clipped(kept, [&](Point point) { return rect.high[axis] - point[axis]; });
    }
    return kept;
}

bool tidy(Polygon& polygon, double tolerance) {
    const auto isSame = [&](Point a, Point b) { return lengthSquared(a - b) <= tolerance * tolerance; };
    polygon.erase(std::unique(polygon.begin(), polygon.end(), isSame), polygon.end());
    while (polygon.size() > 1 && isSame(polygon.front(), polygon.back())) polygon.pop_back();
    if (polygon.size() < 3) return false;
    double twiceArea = 0;
    double perimeter = 0;
    forEachEdge(polygon, [&](Point from, Point to) {
        twiceArea += cross(from - polygon[0], to - polygon[0]);
        perimeter += glm::distance(from, to);
    });
    return twiceArea > tolerance * perimeter;
}

// The monotone chain of Andrew (1979). The hull grows behind the sorted points, and then takes their place.
void makeHull(std::vector<Point>& points, std::size_t first) {
    const auto begin = [&] { return points.begin() + std::ptrdiff_t(first); };
    sortRange(std::ranges::subrange(begin(), points.end()), {},
              [](Point point) { return std::pair(point.x, point.y); });
    points.erase(std::unique(begin(), points.end()), points.end());
    const std::size_t count = points.size() - first;
    if (count < 3) return;
    for (const bool isReturning : {false, true}) {
        const std::size_t start = points.size();
        for (std::size_t at = 0; at < count; ++at) {
            const Point next = points[first + (isReturning ? count - 1 - at : at)];
            while (points.size() >= start + 2 &&
                   cross(points.back() - points[points.size() - 2], next - points[points.size() - 2]) <= 0)
                points.pop_back();
            points.push_back(next);
        }
        points.pop_back();
    }
    points.erase(begin(), begin() + std::ptrdiff_t(count));
}

Point nearestIn(std::span<const Point> polygon, Point point) {
    Point best = point;
    double least = infinity;
    forEachEdge(polygon, [&](Point from, Point to) {
        if (polygon.size() > 2 && cross(to - from, point - from) >= 0) return;
        const Point onEdge = nearestOnSegment(from, to, point);
        if (lengthSquared(onEdge - point) >= least) return;
        least = lengthSquared(onEdge - point);
        best = onEdge;
    });
    return best;
}

Stretch partInside(std::span<const Point> polygon, Point from, Point to, double slack) {
    Stretch inside;
    forEachEdge(polygon, [&](Point a, Point b) {
        if (inside.isEmpty()) return;
        const double margin = slack * glm::distance(a, b);
        inside.keepPositive(cross(b - a, from - a) + margin, cross(b - a, to - a) + margin);
    });
    return inside;
}

Polygon expanded(std::span<const Point> hull, double rounding, double margin) {
    // The arc round each corner is made of tangents, each turned from the last by the most that the error allows.
    const double distance = rounding + margin;
    const double cosHalf = std::min(distance / (distance + expansionError * margin), 0.9997);
    const double cosTurn = 2 * cosHalf * cosHalf - 1;
    const double sinTurn = std::sqrt(1 - cosTurn * cosTurn);
    Polygon outline;
    const auto addArc = [&](Point corner, Point normal, Point last) {
        for (bool isLast = false; !isLast;) {
            isLast = glm::dot(normal, last) >= cosTurn;
            const Point next = isLast ? last : normal * cosTurn + Point(-normal.y, normal.x) * sinTurn;
            outline.push_back(corner + (normal + next) * (distance / (1 + glm::dot(normal, next))));
            normal = next;
        }
    };
    // Very short edges have no reliable direction.
    Polygon corners(hull.begin(), hull.end());
    tidy(corners, 1e-5 * margin);
    if (corners.size() == 1) {
        addArc(corners[0], {1, 0}, {-1, 0});
        addArc(corners[0], {-1, 0}, {1, 0});
    }
    for (std::size_t at = 0, count = corners.size(); count > 1 && at < count; ++at)
        addArc(corners[at], outwardOf(corners[(at + count - 1) % count], corners[at]),
               outwardOf(corners[at], corners[(at + 1) % count]));
    tidy(outline, 1e-5 * margin);
    return outline;
}

void Region::add(Polygon outline) {
    if (!tidy(outline, thinnest_)) return;
    const Rect bounds = Rect::around(outline);
    pieces_.push_back({std::move(outline), bounds});
}

bool Region::subtract(const Polygon& hole, double depth, Region* taken) {
    const Rect bounds = Rect::around(hole).grown(-depth);
    const auto isReached = [&](const Piece& piece) {
        return piece.bounds.overlaps(bounds) && !hasSeparatingEdge(hole, piece.outline, depth) &&
               !hasSeparatingEdge(piece.outline, hole, depth);
    };
    std::vector<Polygon> reached;
    std::erase_if(pieces_, [&](const Piece& piece) {
        if (!isReached(piece)) return false;
        reached.push_back(piece.outline);
        return true;
    });
    if (reached.empty()) return false;

    // The longest edges cut first, so that the short ones of a rounded corner only cut off small pieces.
    std::vector<std::pair<Point, Point>> edges;
    edges.reserve(hole.size());
    forEachEdge(hole, [&](Point from, Point to) { edges.emplace_back(from, to); });
    std::ranges::stable_sort(edges, {}, [](const auto& edge) { return -lengthSquared(edge.second - edge.first); });
    for (const Polygon& whole : reached) {
        Polygon rest = whole;
        for (const std::pair<Point, Point>& edge : edges) {
            if (partInside(whole, edge.first, edge.second, thinnest_).isEmpty()) continue;
            const auto insideBy = [&](Point point) { return cross(edge.second - edge.first, point - edge.first); };
            add(clipped(rest, [&](Point point) { return -insideBy(point); }));
            rest = clipped(rest, insideBy);
        }
        if (taken) taken->add(std::move(rest));
    }
    return true;
}

}  // namespace covey
