#include "core/present/meshes/recorded_clips.h"

#include "core/assets/posed_mesh.h"
#include "core/base/math/rotation.h"
#include "core/cache/cache_format.h"
#include "core/present/meshes/shape_meshes.h"

namespace covey {
namespace {

/// By a row's number, the position among the mesh's clips. Empty if the mesh lacks one.
std::vector<std::optional<std::uint32_t>> clipsOfTrack(const CacheTrack& track, const InstanceSet& set) {
    if (!set.model && set.shape == Shape::None) return {};
    const std::vector<PosedMesh::Clip>& clips = set.model ? set.model->clips : shapeMesh(set.shape, Detail::Low)->clips;
    std::vector<std::optional<std::uint32_t>> positions{std::nullopt};
    for (const auto& [name, number] : track.clips) {
        // A model may have been saved again with its clips in another order.
        const bool isAtNumber =
            number < clips.size() && (!set.model || clips[number].name == name || clips[number].name.empty());
        const auto found =
            isAtNumber ? number : std::size_t(std::ranges::find(clips, name, &PosedMesh::Clip::name) - clips.begin());
        if (found == clips.size()) return {};
        positions.emplace_back(found);
    }
    return positions;
}

}  // namespace

void applyRecordedClips(const MemberView& members, float blend, InstanceSet& set) {
    const CacheTrack* track = members.recordedTrack();
    const std::vector<std::optional<std::uint32_t>> clips =
        track ? clipsOfTrack(*track, set) : std::vector<std::optional<std::uint32_t>>();
    if (clips.empty()) return;
    for (const std::optional<std::uint32_t>& clip : clips)
        if (clip && !std::ranges::binary_search(set.clips, *clip))
            set.clips.insert(std::ranges::upper_bound(set.clips, *clip), *clip);
    for (std::size_t slot = 0; slot < members.count(); ++slot) {
        if (members.hasLayeredSteps(slot)) continue;
        const auto [before, now] = members.recordedClips(slot);
        std::array<ClipSample, 2>& samples = set.instances[slot].clips;
        for (std::size_t at = 0; at < samples.size(); ++at) {
            const auto [number, phase, weight] = now.at(at);
            ClipSample sample{number < clips.size() ? clips[number] : std::nullopt, phase, weight};
            if (blend < 1 && before.at(at).number == number) {
                sample.phase = mixPhases(before.at(at).phase, phase, blend);
                sample.weight = glm::mix(before.at(at).weight, weight, blend);
                // A phase that goes by the time alone is known exactly, and then keeps the bits that it had before the
                // lock.
                if (std::abs(samples.at(at).phase - sample.phase) < 1e-5F) sample.phase = samples.at(at).phase;
            }
            samples.at(at) = sample;
        }
    }
}

}  // namespace covey
