#include "core/assets/baked_clips.h"

#include <algorithm>
#include <numeric>

#include "core/base/sort.h"

namespace covey {
namespace {

/// How far before a step the old pose is taken, as a share of the clip.
constexpr float stepWidth = 1e-5F;

/// At most `most` of them, which is 2 or more.
std::vector<float> phasesToBake(const PosedMesh::Clip& clip, std::size_t most) {
    // Even a fast wingbeat needs enough poses for motion blur.
    constexpr std::size_t fewestGaps = 24;
    const bool keepsSteps = clip.seconds > 0 && 4 * clip.steps.size() < most;
    const std::size_t gaps =
        std::min(std::max(std::size_t(std::ceil(clip.seconds * BakedClips::framesPerSecond - 0.01F)), fewestGaps),
                 most - 1 - (keepsSteps ? 2 * clip.steps.size() : 0));
    std::vector<float> phases;
    for (std::size_t frame = 0; frame <= gaps; ++frame) phases.push_back(float(frame) / float(gaps));
    for (const float step : std::span(clip.steps).first(keepsSteps ? clip.steps.size() : 0))
        for (const float side : {-stepWidth, stepWidth})
            phases.push_back(std::clamp(step / clip.seconds + side, 0.F, 1.F));
    sortRange(phases);
    phases.erase(std::unique(phases.begin(), phases.end()), phases.end());
    return phases;
}

/// The phases of each clip. If all do not fit in `frames`, the longest clips lose the most.
std::vector<std::vector<float>> phasesWithin(const PosedMesh& mesh, std::span<const std::uint32_t> clips,
                                             std::size_t frames) {
    for (std::size_t most = std::max<std::size_t>(frames, 2);; most = std::max<std::size_t>(most * 3 / 4, 2)) {
        std::vector<std::vector<float>> all;
        std::size_t total = 0;
        for (const std::uint32_t clip : clips) total += all.emplace_back(phasesToBake(mesh.clips[clip], most)).size();
        if (total <= frames || most == 2) return all;
    }
}

std::vector<std::size_t> movingVertices(const PosedMesh& mesh, std::span<const std::uint32_t> clips) {
    const std::size_t vertices = mesh.rest.positions.size();
    const auto phases = phasesWithin(mesh, clips, std::max(BakedClips::mostTexels / vertices, 8 * clips.size()));
    std::vector<bool> moves(vertices);
    for (std::size_t at = 0; at < clips.size(); ++at) {
        for (const float phase : phases[at]) {
            const PosedMesh::Shape shape = mesh.shapeAt(clips[at], phase * mesh.clips[clips[at]].seconds);
            for (std::size_t vertex = 0; vertex < vertices; ++vertex)
                moves[vertex] = moves[vertex] || shape.positions[vertex] != mesh.rest.positions[vertex] ||
                                shape.normals[vertex] != mesh.rest.normals[vertex];
        }
    }
    std::vector<std::size_t> moving;
    for (std::size_t vertex = 0; vertex < vertices; ++vertex)
        if (moves[vertex]) moving.push_back(vertex);
    return moving;
}

}  // namespace

BakedClips::BakedClips(const PosedMesh& mesh, std::span<const std::uint32_t> clips) : bounds(mesh.bounds) {
    if (clips.empty() || mesh.rest.positions.empty()) return;
    moving = movingVertices(mesh, clips);
    const auto budget = std::size_t(double(mostTexels) * mesh.shareOfModel);
    // With no room for two frames of each clip, it stays at rest.
    if (4 * moving.size() * clips.size() > budget) moving.clear();
    if (moving.empty()) return;

    auto phases = phasesWithin(mesh, clips, budget / (2 * moving.size()));
    byClip_.resize(mesh.clips.size());
    for (std::size_t at = 0; at < clips.size(); ++at) {
        const PosedMesh::Clip& clip = mesh.clips[clips[at]];
        const Frames& frames =
            byClip_[clips[at]] = {texels.size() / (2 * moving.size()), std::move(phases[at]), clip.steps.empty()};
        frameCount_ += frames.phases.size();
        for (const float phase : frames.phases) {
            const PosedMesh::Shape shape = mesh.shapeAt(clips[at], phase * clip.seconds);
            for (const std::size_t vertex : moving) {
                texels.insert(texels.end(),
                              {glm::vec4(shape.positions[vertex], 0), glm::vec4(shape.normals[vertex], 0)});
                bounds = bounds.joined({shape.positions[vertex], shape.positions[vertex]});
            }
        }
    }
}

float BakedClips::frameOf(std::uint32_t clip, float phase) const {
    if (clip >= byClip_.size() || byClip_[clip].phases.empty()) return -1;
    const auto& [first, phases, isEven] = byClip_[clip];
    if (isEven) return float(first) + phase * float(phases.size() - 1);
    // At a step's own time, the new pose shows.
    phase = std::min(phase + 2 * stepWidth, 1.F);
    const auto next = std::upper_bound(phases.begin() + 1, phases.end() - 1, phase);
    return float(first) + float(next - phases.begin() - 1) + (phase - next[-1]) / (next[0] - next[-1]);
}

}  // namespace covey
