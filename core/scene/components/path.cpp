#include "core/scene/components/path.h"

#include <algorithm>
#include <array>

#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

/// At most. A power of two.
constexpr int piecesPerCurve = 16;
/// A path of very many points has fewer for each curve, so that it has about this many at most.
constexpr std::ptrdiff_t mostPieces = 1'200'000;

bool coincide(Vec3 a, Vec3 b) { return lengthSquared(a - b) < 1e-12F; }

/// The centripetal Catmull-Rom curve from `p[1]` up to `p[2]`, which neither loops nor overshoots on uneven points.
std::array<Vec3, piecesPerCurve> curveThrough(const std::array<Vec3, 4>& p) {
    const auto span = [&](int from) { return std::sqrt(std::max(glm::distance(p.at(from), p.at(from + 1)), 1e-12F)); };
    const auto slope = [&](int at) {
        return (p.at(at) - p.at(at - 1)) / span(at - 1) - (p.at(at + 1) - p.at(at - 1)) / (span(at - 1) + span(at)) +
               (p.at(at + 1) - p.at(at)) / span(at);
    };
    const Vec3 leaving = slope(1) * span(1);
    const Vec3 arriving = slope(2) * span(1);
    std::array<Vec3, piecesPerCurve> curve{};
    for (int piece = 0; piece < piecesPerCurve; ++piece) {
        const float t = float(piece) / piecesPerCurve;
        curve.at(piece) =
            p[1] + (p[2] - p[1]) * (t * t * (3 - 2 * t)) + (leaving * (1 - t) - arriving * t) * (t * (1 - t));
    }
    return curve;
}

void append(Corridor& corridor, Vec3 point, float radius) {
    if (!corridor.line.empty() && coincide(corridor.line.back(), point)) return;
    corridor.line.push_back(point);
    corridor.radii.push_back(radius);
}

/// How many of the curve's pieces can be joined into each one: a power of two. Where points lie close together, few
/// pieces stray no more than 0.1 mm from the curve.
int strideOver(const std::array<Vec3, piecesPerCurve>& curve, Vec3 end, int leastStride) {
    const auto staysClose = [&](int stride) {
        for (int piece = 0; piece < piecesPerCurve; ++piece) {
            const int first = piece / stride * stride;
            const Vec3 chord = (first + stride < piecesPerCurve ? curve.at(first + stride) : end) - curve.at(first);
            const Vec3 aside = across(curve.at(piece) - curve.at(first), unitOr(chord, Vec3(0)));
            if (lengthSquared(aside) > std::min(1e-8F, 1e-4F * lengthSquared(chord))) return false;
        }
        return true;
    };
    int stride = piecesPerCurve;
    while (stride > leastStride && !staysClose(stride)) stride /= 2;
    return stride;
}

void smoothInto(const Corridor& corners, bool closed, Corridor& result) {
    const auto count = std::ssize(corners.line);
    const auto corner = [&](std::ptrdiff_t i) {
        if (closed) return corners.line[(i + count) % count];
        if (i < 0) return 2.F * corners.line[0] - corners.line[1];
        return i < count ? corners.line[i] : 2.F * corners.line[count - 1] - corners.line[count - 2];
    };
    int leastStride = 1;
    while (leastStride < piecesPerCurve && count * piecesPerCurve / leastStride > mostPieces) leastStride *= 2;
    result.clear();
    for (std::ptrdiff_t i = 0; i < (closed ? count : count - 1); ++i) {
        const auto curve = curveThrough({corner(i - 1), corner(i), corner(i + 1), corner(i + 2)});
        const float widening = (corners.radii[(i + 1) % count] - corners.radii[i]) / piecesPerCurve;
        const int stride = strideOver(curve, corner(i + 1), leastStride);
        for (int piece = 0; piece < piecesPerCurve; piece += stride)
            append(result, curve.at(piece), corners.radii[i] + widening * float(piece));
    }
    if (!closed) append(result, corners.line.back(), corners.radii.back());
}

}  // namespace

void Corridor::reverse() {
    std::ranges::reverse(line);
    std::ranges::reverse(radii);
    std::ranges::reverse(waits);
    for (auto& [at, seconds] : waits) at = line.size() - 1 - at;
}

void Path::fillCorridor(const AffineTransform& placement, Corridor& result, Corridor& scratch) const {
    result.clear();
    for (const Waypoint& point : points)
        append(result, placement.point(point.position), point.radius.value_or(radius) * placement.meanScale());
    if (closed && result.line.size() > 1 && coincide(result.line.front(), result.line.back())) {
        result.line.pop_back();
        result.radii.pop_back();
    }
    if (smooth && result.line.size() > 2) {
        scratch = result;
        smoothInto(scratch, closed, result);
        // That of a vast path is too large to keep for the next.
        if (std::ssize(scratch.line) > mostPieces / piecesPerCurve) scratch = {};
    }
    if (closed && !result.line.empty()) append(result, result.line.front(), result.radii.front());

    // The line passes through each of the points, in their order.
    if (std::ranges::all_of(points, [](const Waypoint& point) { return point.wait == 0; })) return;
    std::size_t at = 0;
    for (const Waypoint& point : points) {
        while (at + 1 < result.line.size() && !coincide(result.line[at], placement.point(point.position))) ++at;
        if (point.wait > 0) result.waits.emplace_back(at, point.wait);
    }
}

const TypeDescriptor& Path::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Path> fields("path", "Path", "A corridor that agents can follow.");
        fields
            .add(&Path::points, "points", "Points",
                 "The points that the path passes through, in order. After X, Y and Z, each may have a radius (or "
                 "null), then the seconds that followers wait there.")
            .unit("m");
        fields
            .add(&Path::radius, "radius", "Radius",
                 "How far followers may stray from the center line, unless a point has its own radius.")
            .unit("m")
            .limits(0)
            .slider(0, 10);
        fields.add(&Path::closed, "closed", "Closed", "Joins the last point to the first.");
        fields.add(&Path::smooth, "smooth", "Smooth", "Curves through the points instead of making corners.");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
