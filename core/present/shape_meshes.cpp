#include "core/present/shape_meshes.h"

#include <glm/trigonometric.hpp>

#include "core/base/math/trig.h"
#include "core/present/appearance.h"

namespace covey {
namespace {

/// No triangles share a vertex, so it stays flat-shaded in a program that makes its own normals.
std::shared_ptr<const PosedMesh> posedMeshOfShape(Shape shape) {
    auto posedMesh = std::make_shared<PosedMesh>();
    if (shape == Shape::None) return posedMesh;
    const Mesh* mesh = &meshOf(shape);
    PosedMesh::Section section{.vertices = mesh->indices.size()};
    for (const std::uint16_t index : mesh->indices) {
        const Mesh::Vertex& vertex = mesh->vertices[index];
        section.triangles.push_back(std::uint32_t(section.triangles.size()));
        posedMesh->rest.positions.push_back(vertex.position);
        posedMesh->colors.emplace_back(Vec3(vertex.shade * vertex.shade), 1);
    }
    posedMesh->rest.normals.resize(section.vertices, Vec3(0));
    posedMesh->uvs.resize(section.vertices, Vec2(0));
    for (const Vec3 point : posedMesh->rest.positions) posedMesh->bounds = posedMesh->bounds.joined({point, point});
    posedMesh->sections.push_back(std::move(section));
    if (mesh->beatsPerSecond == 0) return posedMesh;
    posedMesh->clips.push_back({"beat", 1 / mesh->beatsPerSecond});
    posedMesh->shapeAt = [mesh, rest = posedMesh->rest](std::size_t /*clip*/, float time) {
        PosedMesh::Shape swung = rest;
        for (std::size_t at = 0; at < mesh->indices.size(); ++at) {
            const Mesh::Vertex& vertex = mesh->vertices[mesh->indices[at]];
            swung.positions[at] +=
                vertex.swing * sinCosDegrees(360.0 * time * mesh->beatsPerSecond - glm::degrees(vertex.lag)).sin;
        }
        return swung;
    };
    return posedMesh;
}

}  // namespace

const std::shared_ptr<const PosedMesh>& shapeMesh(Shape shape, Detail /*detail*/) {
    static const auto meshes = [] {
        std::array<std::shared_ptr<const PosedMesh>, shapeCount + 1> all;
        for (std::size_t at = 0; at < all.size(); ++at) all.at(at) = posedMeshOfShape(Shape(at));
        return all;
    }();
    return meshes.at(std::size_t(shape));
}

}  // namespace covey
