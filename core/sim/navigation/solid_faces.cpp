#include "core/sim/navigation/solid_faces.h"

#include <array>
#include <vector>

#include "core/base/math/trig.h"

namespace covey {
namespace {

std::vector<Vec3> boxFaces() {
    std::vector<Vec3> corners;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.F, 1.F}) {
            const auto at = [&](float u, float v) {
                Vec3 corner(side);
                corner[(axis + 1) % 3] = u * side;
                corner[(axis + 2) % 3] = v;
                return corner;
            };
            corners.insert(corners.end(), {at(-1, -1), at(1, -1), at(1, 1), at(-1, -1), at(1, 1), at(-1, 1)});
        }
    }
    return corners;
}

std::vector<Vec3> sphereFaces() {
    constexpr int rings = 8;
    constexpr int around = 12;
    const auto at = [](int ring, int step) {
        const SinCos down = sinCosDegrees(180.0 * ring / rings);
        const SinCos turn = sinCosDegrees(360.0 * (step % around) / around);
        return Vec3(down.sin * turn.cos, down.cos, down.sin * turn.sin);
    };
    std::vector<Vec3> corners;
    for (int ring = 1; ring <= rings; ++ring) {
        for (int step = 0; step < around; ++step) {
            if (ring > 1)
                corners.insert(corners.end(), {at(ring - 1, step), at(ring - 1, step + 1), at(ring, step + 1)});
            if (ring < rings) corners.insert(corners.end(), {at(ring - 1, step), at(ring, step + 1), at(ring, step)});
        }
    }
    return corners;
}

std::vector<Vec3> cylinderFaces() {
    constexpr int around = 24;
    const auto at = [](int step, float height) {
        const SinCos turn = sinCosDegrees(360.0 * (step % around) / around);
        return Vec3(turn.cos, height, turn.sin);
    };
    std::vector<Vec3> corners;
    for (int step = 0; step < around; ++step) {
        const int next = step + 1;
        corners.insert(corners.end(),
                       {at(step, 1), at(next, 1), at(step, -1), at(step, -1), at(next, 1), at(next, -1)});
        if (step == 0 || next == around) continue;
        corners.insert(corners.end(), {at(0, 1), at(next, 1), at(step, 1), at(0, -1), at(step, -1), at(next, -1)});
    }
    return corners;
}

}  // namespace

std::span<const Vec3> facesOfSolid(SolidShape shape) {
    static const std::array faces{boxFaces(), sphereFaces(), cylinderFaces()};
    return faces.at(std::size_t(shape));
}

}  // namespace covey
