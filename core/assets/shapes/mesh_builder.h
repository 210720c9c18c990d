#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/assets/posed_mesh.h"

namespace covey {

/// Gathers patches of surface into a PosedMesh. Each patch is smooth, and shares no vertex with another, so creases and
/// sharp changes of color lie between patches.
class MeshBuilder {
public:
    struct Vertex {
        Vec3 position{0};
        Vec3 color{1};  ///< Linear, from 0 to 1.
    };
    /// Counts vertices. It faces the side from which columns run to the right and rows upward.
    struct Grid {
        int rows = 2;
        int columns = 2;
        bool wraps = false;          ///< Its last column joins its first.
        bool startsAtPoint = false;  ///< Its first row is one vertex, that of column 0.
        bool endsAtPoint = false;
    };
    using VertexAt = std::function<Vertex(int row, int column)>;

    /// What is added from now on has the material at this position.
    void use(std::size_t material) { material_ = material; }

    void addGrid(const Grid& grid, const VertexAt& vertexAt);
    /// A closed surface with a point at each end. It faces outward whichever way it is given.
    void addTube(int rows, int columns, const VertexAt& vertexAt);
    /// Triangles that all share the first corner.
    void addFan(const std::vector<Vertex>& corners);

    /// Runs `add`, and adds the mirror image in X of what that added.
    void mirrored(const std::function<void()>& add);
    /// Runs `add`, and moves each vertex that it added.
    void deformed(const std::function<Vec3(Vec3)>& move, const std::function<void()>& add);
    void placed(const AffineTransform& placement, const std::function<void()>& add);

    /// With its vertices in the order that `finish` gives them.
    PosedMesh::Shape shape() const;
    /// It has a section for each of the materials that was used.
    PosedMesh finish(const std::vector<Material>& materials) const;

private:
    /// A triangle has one corner twice in a row.
    using Quad = std::array<std::uint32_t, 4>;

    std::uint32_t add(const Vertex& vertex);
    /// The positions of the vertices, sorted by their materials.
    std::vector<std::uint32_t> order() const;

    std::vector<Vertex> vertices_;
    std::vector<std::size_t> materials_;  ///< By vertex.
    std::vector<Quad> quads_;
    std::size_t material_ = 0;
};

/// A place in one of a shape's clips.
struct ClipPhase {
    std::size_t clip = 0;
    float phase = 0;  ///< From 0 to 1.
};

/// `draw` must add the same patches in every pose. It is given nothing for the rest pose.
PosedMesh animatedMesh(const std::vector<Material>& materials, std::vector<PosedMesh::Clip> clips,
                       std::function<void(MeshBuilder&, std::optional<ClipPhase>)> draw);

/// A mesh of a few flat polygons in one shade, for a creature that is far away.
PosedMesh flatMesh(const Material& material, float shade, const std::vector<std::vector<Vec3>>& polygons);

}  // namespace covey
