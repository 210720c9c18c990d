#include "core/scene/components/path.h"

#include <algorithm>
#include <array>

#include "core/schema/table_builder.h"

namespace covey {
namespace {

constexpr int piecesPerCurve = 16;

bool coincide(Vec3 a, Vec3 b) { return lengthSquared(a - b) < 1e-12F; }

/// The centripetal Catmull-Rom curve from `p[1]` up to `p[2]`, which neither loops nor overshoots on uneven points.
void appendCurve(const std::array<Vec3, 4>& p, std::vector<Vec3>& line) {
    const auto span = [&](int from) { return std::sqrt(std::max(glm::distance(p.at(from), p.at(from + 1)), 1e-12F)); };
    const auto slope = [&](int at) {
        return (p.at(at) - p.at(at - 1)) / span(at - 1) - (p.at(at + 1) - p.at(at - 1)) / (span(at - 1) + span(at)) +
               (p.at(at + 1) - p.at(at)) / span(at);
    };
    const Vec3 leaving = slope(1) * span(1);
    const Vec3 arriving = slope(2) * span(1);
    for (int piece = 0; piece < piecesPerCurve; ++piece) {
        const float t = float(piece) / piecesPerCurve;
        line.push_back(p[1] + (p[2] - p[1]) * (t * t * (3 - 2 * t)) +
                       (leaving * (1 - t) - arriving * t) * (t * (1 - t)));
    }
}

std::vector<Vec3> smoothed(const std::vector<Vec3>& corners, bool closed) {
    const auto count = std::ptrdiff_t(corners.size());
    const auto corner = [&](std::ptrdiff_t i) {
        if (closed) return corners[(i + count) % count];
        if (i < 0) return 2.F * corners[0] - corners[1];
        return i < count ? corners[i] : 2.F * corners[count - 1] - corners[count - 2];
    };
    std::vector<Vec3> line;
    for (std::ptrdiff_t i = 0; i < (closed ? count : count - 1); ++i)
        appendCurve({corner(i - 1), corner(i), corner(i + 1), corner(i + 2)}, line);
    if (!closed) line.push_back(corners.back());
    return line;
}

void dropRepeats(std::vector<Vec3>& line, bool closed) {
    line.erase(std::unique(line.begin(), line.end(), coincide), line.end());
    while (closed && line.size() > 1 && coincide(line.front(), line.back())) line.pop_back();
}

}  // namespace

std::vector<Vec3> Path::polyline(const Placement& placement) const {
    std::vector<Vec3> line(points.size());
    std::ranges::transform(points, line.begin(), [&](Vec3 point) { return placement.point(point); });
    dropRepeats(line, closed);
    if (smooth && line.size() > 2) {
        line = smoothed(line, closed);
        dropRepeats(line, closed);
    }
    if (closed && line.size() > 1) line.push_back(line.front());
    return line;
}

const Table& Path::table() {
    static const Table table = [] {
        TableBuilder<Path> fields("path", "Path", "A corridor that agents can follow.");
        fields.add(&Path::points, "points", "Points", "The points that it passes through, in order.").unit("m");
        fields.add(&Path::radius, "radius", "Radius", "How far from its middle followers may spread.")
            .unit("m")
            .limits(0)
            .slider(0, 10);
        fields.add(&Path::closed, "closed", "Closed", "Joins the last point to the first.");
        fields.add(&Path::smooth, "smooth", "Smooth", "Curves through the points instead of making corners.");
        return fields.finish();
    }();
    return table;
}

}  // namespace covey
