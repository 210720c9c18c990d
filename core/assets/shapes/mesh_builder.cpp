#include "core/assets/shapes/mesh_builder.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace covey {

std::uint32_t MeshBuilder::add(const Vertex& vertex) {
    vertices_.push_back({vertex.position, glm::clamp(vertex.color, 0.F, 1.F)});
    materials_.push_back(material_);
    return std::uint32_t(vertices_.size() - 1);
}

void MeshBuilder::addGrid(const Grid& grid, const VertexAt& vertexAt) {
    std::vector<std::uint32_t> below;
    for (int row = 0; row < grid.rows; ++row) {
        const bool isPoint = (row == 0 && grid.startsAtPoint) || (row == grid.rows - 1 && grid.endsAtPoint);
        std::vector<std::uint32_t> here;
        here.reserve(std::size_t(grid.columns) + 1);
        for (int column = 0; column < grid.columns; ++column)
            here.push_back(isPoint && column > 0 ? here.front() : add(vertexAt(row, column)));
        if (grid.wraps) here.push_back(here.front());
        for (std::size_t at = 1; at < below.size(); ++at)
            quads_.push_back({below[at - 1], below[at], here[at], here[at - 1]});
        below = std::move(here);
    }
}

void MeshBuilder::addTube(int rows, int columns, const VertexAt& vertexAt) {
    const std::size_t first = quads_.size();
    addGrid({rows, columns, true, true, true}, vertexAt);
    const std::span<Quad> added = std::span(quads_).subspan(first);
    const auto corner = [&](std::uint32_t vertex) { return vertices_[vertex].position - vertices_.back().position; };
    float volume = 0;
    for (const auto& [a, b, c, d] : added) volume += glm::dot(corner(a), glm::cross(corner(b) - corner(d), corner(c)));
    if (volume >= 0) return;
    for (Quad& quad : added) std::swap(quad[1], quad[3]);
}

void MeshBuilder::addFan(const std::vector<Vertex>& corners) {
    const auto first = std::uint32_t(vertices_.size());
    for (const Vertex& corner : corners) add(corner);
    for (std::uint32_t last = first + 2; last < vertices_.size(); ++last)
        quads_.push_back({first, last - 1, last, last});
}

void MeshBuilder::mirrored(const std::function<void()>& add) {
    const std::size_t firstVertex = vertices_.size();
    const std::size_t firstQuad = quads_.size();
    add();
    const auto count = std::uint32_t(vertices_.size() - firstVertex);
    for (std::size_t at = firstVertex; at < firstVertex + count; ++at) {
        vertices_.push_back({vertices_[at].position * Vec3(-1, 1, 1), vertices_[at].color});
        materials_.push_back(materials_[at]);
    }
    for (std::size_t at = firstQuad, end = quads_.size(); at < end; ++at) {
        const auto [a, b, c, d] = quads_[at];
        quads_.push_back({a + count, d + count, c + count, b + count});
    }
}

void MeshBuilder::deformed(const std::function<Vec3(Vec3)>& move, const std::function<void()>& add) {
    const std::size_t first = vertices_.size();
    add();
    for (Vertex& vertex : std::span(vertices_).subspan(first)) vertex.position = move(vertex.position);
}

void MeshBuilder::placed(const AffineTransform& placement, const std::function<void()>& add) {
    deformed([&](Vec3 point) { return placement.point(point); }, add);
}

std::vector<std::uint32_t> MeshBuilder::order() const {
    std::vector<std::uint32_t> sorted(vertices_.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::ranges::stable_sort(sorted, {}, [&](std::uint32_t vertex) { return materials_[vertex]; });
    return sorted;
}

PosedMesh::Shape MeshBuilder::shape() const {
    // Normals come from whole quads, so they do not lean toward the diagonals that split these. Each counts by its
    // area, so the small end of a long limb does not darken its length.
    std::vector<Vec3> sums(vertices_.size(), Vec3(0));
    for (const Quad& quad : quads_) {
        const auto corner = [&](std::size_t at) { return vertices_[quad.at(at)].position; };
        const Vec3 normal = glm::cross(corner(2) - corner(0), corner(3) - corner(1));
        for (std::size_t at = 0; at < 4; ++at)
            if (quad.at(at) != quad.at((at + 1) % 4)) sums[quad.at(at)] += normal;
    }
    PosedMesh::Shape shape;
    for (const std::uint32_t vertex : order()) {
        shape.positions.push_back(vertices_[vertex].position);
        shape.normals.push_back(unitOr(sums[vertex], worldUp));
    }
    return shape;
}

PosedMesh MeshBuilder::finish(const std::vector<Material>& materials) const {
    PosedMesh mesh{shape()};
    mesh.uvs.resize(vertices_.size(), Vec2(0));
    mesh.bounds = {vertices_.front().position, vertices_.front().position};
    for (const Material& material : materials) mesh.sections.push_back({material});
    std::vector<std::uint32_t> inSection(vertices_.size());
    for (const std::uint32_t vertex : order()) {
        PosedMesh::Section& section = mesh.sections.at(materials_[vertex]);
        if (section.vertices == 0) section.firstVertex = mesh.colors.size();
        inSection[vertex] = std::uint32_t(section.vertices++);
        mesh.colors.emplace_back(vertices_[vertex].color, 1);
        mesh.bounds = mesh.bounds.joined({vertices_[vertex].position, vertices_[vertex].position});
    }
    for (const auto& [a, b, c, d] : quads_) {
        std::vector<std::uint32_t>& triangles = mesh.sections[materials_[a]].triangles;
        if (a != b && b != c) triangles.insert(triangles.end(), {inSection[a], inSection[b], inSection[c]});
        if (c != d && d != a) triangles.insert(triangles.end(), {inSection[a], inSection[c], inSection[d]});
    }
    std::erase_if(mesh.sections, [](const PosedMesh::Section& section) { return section.vertices == 0; });
    return mesh;
}

PosedMesh animatedMesh(const std::vector<Material>& materials, std::vector<PosedMesh::Clip> clips,
                       std::function<void(MeshBuilder&, std::optional<ClipPhase>)> draw) {
    MeshBuilder atRest;
    draw(atRest, std::nullopt);
    PosedMesh mesh = atRest.finish(materials);
    mesh.clips = clips;
    mesh.shapeAt = [clips = std::move(clips), draw = std::move(draw)](std::size_t clip, float time) {
        MeshBuilder builder;
        draw(builder, ClipPhase{clip, glm::fract(time / clips.at(clip).seconds)});
        return builder.shape();
    };
    return mesh;
}

PosedMesh flatMesh(const Material& material, float shade, const std::vector<std::vector<Vec3>>& polygons) {
    MeshBuilder builder;
    for (const std::vector<Vec3>& polygon : polygons) {
        std::vector<MeshBuilder::Vertex> corners;
        corners.reserve(polygon.size());
        for (const Vec3 corner : polygon) corners.push_back({corner, Vec3(shade)});
        builder.addFan(corners);
    }
    return builder.finish({material});
}

}  // namespace covey
