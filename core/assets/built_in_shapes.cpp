#include "core/assets/built_in_shapes.h"

#include <initializer_list>

#include "core/base/math/trig.h"

namespace covey {
namespace {

using Vertex = Mesh::Vertex;
using Corners = std::initializer_list<Vertex>;

std::uint16_t add(Mesh& mesh, const Vertex& vertex) {
    mesh.vertices.push_back(vertex);
    return std::uint16_t(mesh.vertices.size() - 1);
}

void addTriangle(Mesh& mesh, int a, int b, int c) {
    for (const int corner : {a, b, c}) mesh.indices.push_back(std::uint16_t(corner));
}

/// Triangles that all share the first corner.
void addFan(Mesh& mesh, Corners corners) {
    const int first = int(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), corners);
    for (int i = 2; i < int(corners.size()); ++i) addTriangle(mesh, first, first + i - 1, first + i);
}

/// Two pyramids, base to base.
void addSpindle(Mesh& mesh, const Vertex& tip, const Vertex& tail, Corners waist) {
    const int tipIndex = add(mesh, tip);
    const int tailIndex = add(mesh, tail);
    const int first = int(mesh.vertices.size());
    const int count = int(waist.size());
    mesh.vertices.insert(mesh.vertices.end(), waist);
    for (int i = 0; i < count; ++i) {
        addTriangle(mesh, tipIndex, first + i, first + (i + 1) % count);
        addTriangle(mesh, tailIndex, first + (i + 1) % count, first + i);
    }
}

}  // namespace

Mesh dartMesh() {
    Mesh mesh;
    addSpindle(mesh, {{0, 0, 1.3F}}, {{0, 0, -0.5F}, {}, 0, 0.7F},
               {{{0.8F, 0, -0.95F}}, {{0, 0.36F, -0.6F}}, {{-0.8F, 0, -0.95F}}, {{0, -0.22F, -0.6F}, {}, 0, 0.7F}});
    return mesh;
}

Mesh birdMesh() {
    Mesh mesh{.beatsPerSecond = 3.2F};
    const Vec3 bob{0, -0.07F, 0};
    addSpindle(mesh, {{0, 0.04F, 1.15F}, bob}, {{0, 0, -0.85F}, {}, 0, 0.8F},
               {{{0.25F, 0.08F, 0.35F}, bob}, {{0, -0.28F, 0.3F}, bob}, {{-0.25F, 0.08F, 0.35F}, bob}});
    addFan(mesh, {{{0, 0, -0.35F}, {}, 0, 0.85F}, {{0.36F, 0, -1.3F}, {}, 0, 0.6F}, {{-0.36F, 0, -1.3F}, {}, 0, 0.6F}});
    for (const float side : {-1.F, 1.F}) {
        addFan(mesh, {{{0.95F * side, 0.2F, 0.62F}, {0, 0.42F, 0}},
                      {{0.1F * side, 0.08F, 0.55F}, bob},
                      {{0.08F * side, 0.04F, -0.25F}, bob, 0, 0.85F},
                      {{0.95F * side, 0.16F, -0.12F}, {0, 0.38F, 0}, 0.25F, 0.8F},
                      {{2.1F * side, 0.15F, -0.35F}, {0, 1.05F, 0}, 0.65F, 0.55F}});
    }
    return mesh;
}

Mesh fishMesh() {
    Mesh mesh{.beatsPerSecond = 2.2F};
    const Vec3 sway{0.05F, 0, 0};
    const Vertex root{{0, 0, -0.85F}, {0.22F, 0, 0}, 1.8F, 0.8F};
    addSpindle(mesh, {{0, -0.04F, 1.2F}, {0.08F, 0, 0}}, root,
               {{{0.24F, 0, 0.4F}, sway, 0.8F},
                {{0, 0.46F, 0.35F}, sway, 0.8F, 0.55F},
                {{-0.24F, 0, 0.4F}, sway, 0.8F},
                {{0, -0.4F, 0.35F}, sway, 0.8F}});
    addFan(mesh, {root,
                  {{0, 0.52F, -1.5F}, {0.45F, 0, 0}, 2.7F, 0.6F},
                  {{0, 0, -1.2F}, {0.33F, 0, 0}, 2.3F, 0.8F},
                  {{0, -0.48F, -1.5F}, {0.45F, 0, 0}, 2.7F, 0.6F}});
    addFan(mesh, {{{0, 0.44F, 0.35F}, sway, 0.8F, 0.55F},
                  {{0, 0.68F, -0.2F}, {0.12F, 0, 0}, 1.4F, 0.5F},
                  {{0, 0.18F, -0.35F}, {0.14F, 0, 0}, 1.5F, 0.6F}});
    return mesh;
}

Mesh walkerMesh() {
    // It stands on the bottom of its sphere, which is as wide as its shoulders.
    Mesh mesh{.beatsPerSecond = 1.6F};
    addSpindle(mesh, {{0, 3.7F, 0}}, {{0, 2.75F, 0}},
               {{{0.38F, 3.3F, 0}}, {{0, 3.3F, 0.44F}}, {{-0.38F, 3.3F, 0}}, {{0, 3.3F, -0.38F}}});
    addSpindle(mesh, {{0, 2.85F, 0}}, {{0, 0.5F, 0}, {}, 0, 0.75F},
               {{{0.8F, 2.5F, 0}}, {{0, 2.3F, 0.46F}}, {{-0.8F, 2.5F, 0}}, {{0, 2.3F, -0.4F}}});
    for (const float side : {-1.F, 1.F}) {
        const Vec3 stride{0, 0, 0.25F * side};
        addSpindle(mesh, {{0.1F * side, 1.6F, 0}, {}, 0, 0.6F}, {{0.32F * side, -1, 0}, stride * 3.F, 0, 0.45F},
                   {{{0.52F * side, 0.7F, 0}, stride, 0, 0.6F},
                    {{0.12F * side, 0.7F, 0.26F}, stride, 0, 0.6F},
                    {{0.12F * side, 0.7F, -0.26F}, stride, 0, 0.6F}});
    }
    return mesh;
}

Mesh sphereMesh() {
    constexpr int rings = 8;
    constexpr int around = 12;
    Mesh mesh;
    for (int ring = 0; ring <= rings; ++ring) {
        const SinCos down = sinCosDegrees(180.0 * ring / rings);
        for (int step = 0; step < around; ++step) {
            const SinCos turn = sinCosDegrees(360.0 * step / around);
            const int here = add(mesh, {{down.sin * turn.cos, down.cos, down.sin * turn.sin}});
            const int beside = ring * around + (step + 1) % around;
            if (ring > 1) addTriangle(mesh, here - around, beside - around, beside);
            if (ring > 0 && ring < rings) addTriangle(mesh, here - around, beside, here);
        }
    }
    return mesh;
}

Mesh boxMesh() {
    Mesh mesh;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.F, 1.F}) {
            const auto corner = [&](float u, float v) {
                Vertex vertex;
                vertex.position[axis] = side;
                vertex.position[(axis + 1) % 3] = u * side;
                vertex.position[(axis + 2) % 3] = v;
                return vertex;
            };
            addFan(mesh, {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)});
        }
    }
    return mesh;
}

Mesh farLodMesh() {
    constexpr float shade = 0.9F;
    return {{{{1, 1, 1}, {}, 0, shade},
             {{1, -1, -1}, {}, 0, shade},
             {{-1, 1, -1}, {}, 0, shade},
             {{-1, -1, 1}, {}, 0, shade}},
            {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2}};
}

Mesh cylinderMesh() {
    constexpr int around = 24;
    Mesh mesh;
    for (int step = 0; step < around; ++step) {
        const SinCos turn = sinCosDegrees(360.0 * step / around);
        const int top = add(mesh, {{turn.cos, 1, turn.sin}});
        const int bottom = add(mesh, {{turn.cos, -1, turn.sin}});
        const int nextTop = (top + 2) % (2 * around);
        addTriangle(mesh, top, nextTop, bottom);
        addTriangle(mesh, bottom, nextTop, nextTop + 1);
        if (step == 0 || step == around - 1) continue;
        addTriangle(mesh, 0, nextTop, top);
        addTriangle(mesh, 1, bottom, nextTop + 1);
    }
    return mesh;
}

}  // namespace covey
