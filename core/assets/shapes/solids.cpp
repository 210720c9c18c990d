// The shapes that do not move: the sphere, the box, the cylinder and the dart.

#include <array>
#include <cmath>
#include <numbers>

#include "core/assets/shapes/shapes.h"
#include "core/assets/shapes/surfaces.h"

namespace covey {
namespace {

Material solidMaterial() { return {.name = "surface", .roughness = 0.65F}; }

/// A regular tetrahedron with this area. On average it covers as many pixels as any convex solid with that area.
PosedMesh tetrahedronOfArea(float area) {
    const float reach = std::sqrt(area / (8 * std::numbers::sqrt3_v<float>));
    const Vec3 a = Vec3(1, 1, 1) * reach;
    const Vec3 b = Vec3(1, -1, -1) * reach;
    const Vec3 c = Vec3(-1, 1, -1) * reach;
    const Vec3 d = Vec3(-1, -1, 1) * reach;
    return flatMesh(solidMaterial(), 1, {{a, b, c}, {a, d, b}, {a, c, d}, {b, d, c}});
}

/// The back or the belly of a dart, on its +X side: a panel from the ridge to the edge, and the face behind it.
void addDartQuarter(MeshBuilder& builder, float height, int steps) {
    const bool isBack = height > 0;
    const auto vertexAt = [&](float along, int column) {
        // The two run opposite ways, so that both face outward.
        const float out = float(isBack ? steps - column : column) / float(steps);
        const float swell = along * (1 - along);
        const Vec3 nose(0, 0, 1.3F);
        const Vec3 ridge = glm::mix(nose, Vec3(0, height, -0.6F), along) + worldUp * (0.9F * height * swell);
        const Vec3 edge = glm::mix(nose, Vec3(0.8F, 0, -0.95F), along) + Vec3(0.22F * swell, 0, 0);
        Vec3 position = glm::mix(ridge, edge, out);
        // A rounded keel flares into a thin wing.
        position.y = ridge.y * (0.62F * eased(0.55F, 0, out) + 0.38F * (1 - out));
        position.z += 0.5F * along * along * out * (1 - out);
        return MeshBuilder::Vertex{position, Vec3(isBack ? 1 : glm::mix(0.62F, 1.F, out))};
    };
    const int rows = steps + 1;
    builder.addGrid({.rows = rows, .columns = rows, .startsAtPoint = true},
                    [&](int row, int column) { return vertexAt(float(row) / float(steps), steps - column); });
    builder.addGrid({.columns = rows, .endsAtPoint = true}, [&](int row, int column) {
        return MeshBuilder::Vertex{row == 0 ? vertexAt(1, steps - column).position : Vec3(0, 0, -0.5F), Vec3(0.65F)};
    });
}

}  // namespace

PosedMesh makeSphere(Detail detail) {
    if (detail == Detail::Far) return tetrahedronOfArea(4 * std::numbers::pi_v<float>);
    MeshBuilder builder;
    addEllipsoid(builder, AffineTransform::from({}, {90, 0, 0}, Vec3(1)), std::array{48, 16, 8}.at(std::size_t(detail)),
                 Vec3(1));
    PosedMesh mesh = builder.finish({solidMaterial()});
    mesh.rest.normals = mesh.rest.positions;
    return mesh;
}

PosedMesh makeBox(Detail detail) {
    if (detail == Detail::Far) return tetrahedronOfArea(24);
    std::vector<std::vector<Vec3>> faces;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.F, 1.F}) {
            const auto corner = [&](float u, float v) {
                Vec3 position(side);
                position[(axis + 1) % 3] = u * side;
                position[(axis + 2) % 3] = v;
                return position;
            };
            faces.push_back({corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)});
        }
    }
    return flatMesh(solidMaterial(), 1, faces);
}

PosedMesh makeCylinder(Detail detail) {
    if (detail == Detail::Far) return tetrahedronOfArea(6 * std::numbers::pi_v<float>);
    const int around = std::array{96, 32, 8}.at(std::size_t(detail));
    const auto rim = [&](int step, float height) {
        const float turns = float(step % around) / float(around);
        return MeshBuilder::Vertex{{sinTurns(turns), height, cosTurns(turns)}};
    };
    MeshBuilder builder;
    builder.addGrid({.columns = around, .wraps = true},
                    [&](int row, int column) { return rim(column, row == 0 ? -1 : 1); });
    for (const float height : {-1.F, 1.F}) {
        std::vector<MeshBuilder::Vertex> cap;
        cap.reserve(std::size_t(around));
        for (int step = 0; step < around; ++step) cap.push_back(rim(height > 0 ? step : around - step, height));
        builder.addFan(cap);
    }
    return builder.finish({solidMaterial()});
}

PosedMesh makeDart(Detail detail) {
    if (detail == Detail::Far)
        return flatMesh(solidMaterial(), 0.87F,
                        {{{0, 0.08F, 1.3F}, {0.85F, 0, -0.95F}, {0, -0.2F, -0.6F}, {-0.85F, 0, -0.95F}},
                         {{0, 0, 1.3F}, {0, 0.42F, -0.6F}, {0, -0.28F, -0.6F}}});
    const int steps = std::array{12, 4, 1}.at(std::size_t(detail));
    MeshBuilder builder;
    builder.mirrored([&] {
        addDartQuarter(builder, 0.36F, steps);
        addDartQuarter(builder, -0.22F, steps);
    });
    return builder.finish({solidMaterial()});
}

}  // namespace covey
