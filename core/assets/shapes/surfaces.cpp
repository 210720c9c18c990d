#include "core/assets/shapes/surfaces.h"

#include <array>

#include "core/base/math/trig.h"

namespace covey {
namespace {

/// It starts at the top, so that a ring of any count is symmetric in X.
Vec2 onCircle(int step, int steps) {
    const SinCos turn = sinCosDegrees(360.0 * step / steps);
    return {turn.sin, turn.cos};
}

}  // namespace

float sinTurns(float turns) { return sinCosDegrees(360.0 * turns).sin; }
float cosTurns(float turns) { return sinCosDegrees(360.0 * turns).cos; }

float eased(float from, float to, float value) {
    const float share = std::clamp((value - from) / (to - from), 0.F, 1.F);
    return share * share * (3 - 2 * share);
}

AffineTransform turnedAbout(Vec3 pivot, Vec3 degrees) {
    return AffineTransform::from(pivot, degrees, Vec3(1)) * AffineTransform{.origin = -pivot};
}

std::vector<float> evenPlaces(float last, int steps) {
    std::vector<float> places;
    for (int step = 0; step <= steps; ++step) places.push_back(last * float(step) / float(steps));
    return places;
}

Loft::Ring Loft::ringAt(float place) const {
    return {splineAt(rings.size(), place, [&](std::size_t at) { return rings[at].center; }),
            splineAt(rings.size(), place, [&](std::size_t at) { return rings[at].radii; })};
}

Vec3 Loft::pointAt(float place, Vec2 round) const {
    const Vec3 axis = glm::normalize(rings.back().center - rings.front().center);
    const Vec3 right = unitOr(across(side, axis), anyPerpendicular(axis));
    const auto [center, radii] = ringAt(place);
    return center + right * (radii.x * round.x) + glm::cross(right, axis) * (radii.y * round.y);
}

void Loft::addTo(MeshBuilder& builder, const std::vector<float>& places, int around, const Paint& paint) const {
    const int rows = int(places.size());
    builder.addTube(rows, around, [&](int row, int column) {
        const float place = places[std::size_t(row)];
        const Vec2 round = row == 0 || row == rows - 1 ? Vec2(0) : onCircle(column, around);
        return MeshBuilder::Vertex{pointAt(place, round), paint(place, round)};
    });
}

void Loft::addTo(MeshBuilder& builder, int steps, int around, Vec3 color) const {
    const int last = int(rings.size()) - 1;
    addTo(builder, evenPlaces(float(last), last * steps), around, [&](float, Vec2) { return color; });
}

void addEllipsoid(MeshBuilder& builder, const AffineTransform& placement, int around, Vec3 color) {
    const int steps = around / 2;
    builder.addTube(steps + 1, around, [&](int row, int column) {
        const Vec2 down = onCircle(row, 2 * steps);
        return MeshBuilder::Vertex{placement.point({onCircle(column, around) * down.x, down.y}), color};
    });
}

void addEye(MeshBuilder& builder, Vec3 center, Vec3 gaze, float radius, Vec3 iris, float pupil) {
    constexpr int around = 10;
    const Vec3 front = glm::normalize(gaze);
    const AffineTransform placement = AffineTransform::facing(center, front, anyPerpendicular(front));
    const std::array<float, 5> reaches{0, pupil, pupil + 0.08F, 1, 0};
    builder.addTube(int(reaches.size()), around, [&](int row, int column) {
        const float reach = reaches.at(std::size_t(row));
        const float height = row == 4 ? -0.6F : 0.4F * (1 - reach * reach);
        return MeshBuilder::Vertex{placement.point(Vec3(onCircle(column, around) * reach, height) * radius),
                                   row < 2 ? Vec3(0.004F) : iris};
    });
}

void addRod(MeshBuilder& builder, Vec3 from, Vec3 to, Vec2 radii, Vec3 color, Vec3 side) {
    const Vec3 axis = glm::normalize(to - from);
    const Loft rod{{{from - axis * radii.x}, {from, Vec2(radii.x)}, {to, Vec2(radii.y)}, {to + axis * radii.y}}, side};
    rod.addTo(builder, 1, 4, color);
}

Vec3 Sheet::pointAt(float across, float along) const {
    return splineAt(ribs.size(), across * float(ribs.size() - 1),
                    [&](std::size_t at) { return glm::mix(ribs[at].root, ribs[at].tip, along); });
}

void addPatch(MeshBuilder& builder, const std::vector<float>& acrosses, const std::vector<float>& alongs,
              const std::function<MeshBuilder::Vertex(float across, float along)>& vertexAt) {
    builder.addGrid({int(alongs.size()), int(acrosses.size())}, [&](int row, int column) {
        return vertexAt(acrosses[std::size_t(column)], alongs[std::size_t(row)]);
    });
}

}  // namespace covey
