#pragma once

#include "core/io/export/bake/bake.h"
#include "core/io/export/gltf/glb_file.h"

namespace covey {

/// One mesh of a vertex animation texture, and its instances, in Covey's axes. A cloth is one instance that stays at
/// the origin, and plays one clip with a pose for each frame.
struct VatPart {
    using VisitSamples = std::function<void(std::size_t moment, std::span<const InstanceSample> samples)>;

    /// Each adds the part's mesh to the file. The bake must outlive the part.
    static VatPart of(const Bake::BakedInstanceSet& instanceSet, const std::set<std::uint32_t>& clipsToHold,
                      const std::string& name, GlbFile& file);
    static VatPart of(const Bake::ClothTrack& clothTrack, std::size_t frames, const std::string& name, GlbFile& file);

    /// The one at rest, and then those of each clip, from phase 0 to phase 1.
    std::size_t poses() const { return 1 + clips.size() * (stepsPerClip + 1); }

    EntityIndex entity = 0;
    bool isCloth = false;
    std::size_t mesh = 0;  ///< In the file.
    std::size_t vertices = 0;
    std::size_t instances = 0;                   ///< The most that are seen at once.
    std::map<std::uint32_t, std::string> clips;  ///< Their names, by the numbers that samples have.
    std::size_t stepsPerClip = 0;
    std::optional<std::size_t> posesOf;  ///< An earlier part that has the same poses.
    std::function<void(const VisitSamples&)> playSamples;
    /// Hands over each pose, in order.
    std::function<void(const std::function<void(const PosedMesh::Shape&)>&)> playPoses;
};

}  // namespace covey
