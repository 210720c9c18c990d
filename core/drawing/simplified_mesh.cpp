// Vertex clustering (Rossignac and Borrel, 1993). The vertices in one cell of a grid move to the place of the first,
// and triangles that are left without an area are dropped. Vertices that a clip takes apart, as on two legs, stay
// apart. Each keeps its own texture coordinates unless the first has much the same, so no texture smears over a seam.

#include "core/drawing/simplified_mesh.h"

#include <algorithm>
#include <numeric>

#include "core/base/sort.h"

namespace covey {
namespace {

constexpr std::uint32_t none = UINT32_MAX;

std::size_t trianglesOf(const GpuMesh& mesh) {
    std::size_t count = 0;
    for (const GpuMesh::Section& section : mesh.sections) count += section.triangles.size() / 3;
    return count;
}

/// Two for each frame and slot.
std::size_t texelOf(const BakedClips& clips, std::size_t frame, std::size_t slot) {
    return 2 * (frame * clips.moving.size() + slot);
}

class Clustering {
public:
    Clustering(const GpuMesh& mesh, float cellSize) : mesh_(&mesh), cellSize_(cellSize) {
        for (const GpuMesh::Section& section : mesh.sections)
            for (const GpuMesh::Vertex& vertex : section.vertices) vertices_.push_back(&vertex);
        std::vector<std::pair<std::uint64_t, std::uint32_t>> byCell;
        byCell.reserve(vertices_.size());
        for (std::uint32_t at = 0; at < vertices_.size(); ++at) {
            const glm::vec<3, std::uint64_t> cell =
                glm::clamp((vertices_[at]->position - mesh.bounds.low) / cellSize, 0.F, 1e6F);
            byCell.emplace_back(cell.x | cell.y << 20U | cell.z << 40U, at);
        }
        sortRange(byCell);
        leaders_.resize(vertices_.size());
        std::vector<std::uint32_t> inCell;
        for (std::size_t at = 0; at < byCell.size(); ++at) {
            if (at > 0 && byCell[at].first != byCell[at - 1].first) inCell.clear();
            const std::uint32_t own = byCell[at].second;
            const auto leader =
                std::ranges::find_if(inCell, [&](std::uint32_t other) { return moveTogether(own, other); });
            leaders_[own] = leader == inCell.end() ? inCell.emplace_back(own) : *leader;
        }
    }

    /// Its slots are still those of the whole mesh.
    GpuMesh::Section simplified(const GpuMesh::Section& whole, std::uint32_t firstVertex) const {
        GpuMesh::Section section{{}, {}, whole.material, whole.images};
        // The new vertices at each leader's place are a linked list.
        std::vector<std::uint32_t> lastAt(vertices_.size(), none);
        std::vector<std::uint32_t> earlier;
        const auto vertexFor = [&](std::uint32_t corner) {
            const std::uint32_t leader = leaders_[firstVertex + corner];
            GpuMesh::Vertex vertex = whole.vertices[corner];
            for (std::uint32_t made = lastAt[leader]; made != none; made = earlier[made])
                if (lookAlike(section.vertices[made], vertex)) return made;
            // A moving vertex takes its normal from its slot, so it has to keep that.
            if (vertex.slot < 0 || glm::dot(vertex.normal, vertices_[leader]->normal) > 0) {
                vertex.position = vertices_[leader]->position;
                vertex.slot = vertex.slot < 0 ? -1 : vertices_[leader]->slot;
            }
            earlier.push_back(std::exchange(lastAt[leader], std::uint32_t(section.vertices.size())));
            section.vertices.push_back(vertex);
            return lastAt[leader];
        };
        for (std::size_t first = 0; first < whole.triangles.size(); first += 3) {
            const std::span corners = std::span(whole.triangles).subspan(first, 3);
            const auto leaderOf = [&](std::size_t corner) { return leaders_[firstVertex + corners[corner]]; };
            if (leaderOf(0) == leaderOf(1) || leaderOf(1) == leaderOf(2) || leaderOf(2) == leaderOf(0)) continue;
            for (const std::uint32_t corner : corners) section.triangles.push_back(vertexFor(corner));
        }
        // A section is never empty, and this shows nothing.
        if (section.triangles.empty()) section.triangles.assign(3, vertexFor(0));
        return section;
    }

private:
    static bool lookAlike(const GpuMesh::Vertex& a, const GpuMesh::Vertex& b) {
        return glm::distance(a.uv, b.uv) + glm::distance(a.secondUv, b.secondUv) < 0.02F &&
               glm::distance(a.color, b.color) < 0.1F && glm::distance(a.normal, b.normal) < 0.7F;
    }

    /// In a few frames from all the clips.
    bool moveTogether(std::uint32_t a, std::uint32_t b) const {
        const std::optional<BakedClips>& clips = mesh_->clips;
        constexpr std::size_t samples = 12;
        for (std::size_t sample = 0; clips && sample < samples; ++sample) {
            const std::size_t frame = (2 * sample + 1) * clips->frameCount() / (2 * samples);
            const auto placeOf = [&](const GpuMesh::Vertex& vertex) {
                return vertex.slot < 0
                           ? vertex.position
                           : Vec3(mesh_->frames.texels<glm::vec4>()[texelOf(*clips, frame, std::size_t(vertex.slot))]);
            };
            if (glm::distance(placeOf(*vertices_[a]), placeOf(*vertices_[b])) > 2 * cellSize_) return false;
        }
        return true;
    }

    const GpuMesh* mesh_;
    float cellSize_;
    std::vector<const GpuMesh::Vertex*> vertices_;  ///< Of all sections, so that no gap opens between them.
    std::vector<std::uint32_t> leaders_;            ///< For each of those, the one whose place it takes.
};

/// Gives the mesh frames of its own, with only the slots that its vertices have.
void keepUsedSlots(const GpuMesh& whole, const BakedClips& wholeClips, GpuMesh& mesh) {
    std::vector<float> slotFor(wholeClips.moving.size(), -1);
    std::vector<std::size_t> used;
    for (GpuMesh::Section& section : mesh.sections) {
        for (GpuMesh::Vertex& vertex : section.vertices) {
            if (vertex.slot < 0) continue;
            float& slot = slotFor[std::size_t(vertex.slot)];
            if (slot < 0) {
                slot = float(used.size());
                used.push_back(std::size_t(vertex.slot));
            }
            vertex.slot = slot;
        }
    }
    BakedClips clips = wholeClips;
    clips.moving.clear();
    for (const std::size_t slot : used) clips.moving.push_back(wholeClips.moving[slot]);
    for (std::size_t frame = 0; frame < wholeClips.frameCount(); ++frame)
        for (const std::size_t slot : used)
            for (const glm::vec4& texel : whole.frames.texels<glm::vec4>().subspan(texelOf(wholeClips, frame, slot), 2))
                clips.texels.push_back(texel);
    mesh.takeFrames(std::move(clips));
}

std::vector<SimplifiedMesh> simplify(const GpuMesh& whole) {
    constexpr float pixelsInCell = 1.4F;
    // Fewer triangles than this cost less than one more draw does.
    constexpr std::size_t fewestWorthIt = 200;
    std::vector<SimplifiedMesh> levels;
    const float size = largestPart(whole.bounds.high - whole.bounds.low);
    for (const float pixels : {160.F, 56.F, 20.F}) {
        const GpuMesh& finer = levels.empty() ? whole : *levels.back().mesh;
        if (trianglesOf(finer) < fewestWorthIt || size <= 0) break;
        const Clustering clustering(finer, size / pixels * pixelsInCell);
        GpuMesh made{.bounds = whole.bounds, .meanColor = whole.meanColor};
        std::uint32_t firstVertex = 0;
        for (const GpuMesh::Section& section : finer.sections) {
            made.sections.push_back(clustering.simplified(section, firstVertex));
            firstVertex += std::uint32_t(section.vertices.size());
        }
        if (10 * trianglesOf(made) > 6 * trianglesOf(finer)) continue;
        if (finer.clips) keepUsedSlots(finer, *finer.clips, made);
        levels.push_back({pixels, std::make_shared<const GpuMesh>(std::move(made))});
    }
    return levels;
}

}  // namespace

std::shared_ptr<const std::vector<SimplifiedMesh>> simplifiedMeshesOf(AssetStore& assets,
                                                                      const std::shared_ptr<const GpuMesh>& mesh) {
    return assets.derived<std::vector<SimplifiedMesh>>(
        mesh, 8, [&] { return std::make_shared<const std::vector<SimplifiedMesh>>(simplify(*mesh)); });
}

}  // namespace covey
