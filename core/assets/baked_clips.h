#pragma once

#include <span>

#include "core/assets/posed_mesh.h"

namespace covey {

/// Some clips of a mesh as a table of poses, so that a GPU can show any number of copies, each at its own phase, in one
/// draw. Only the vertices that move are in it, and each of those has a slot.
class BakedClips {
public:
    /// 256 MiB, for all the parts of a model. Clips that need more get fewer frames.
    static constexpr std::size_t mostTexels = std::size_t{1} << 24U;
    static constexpr float framesPerSecond = 60;

    /// `clips` are positions in the mesh's list.
    BakedClips(const PosedMesh& mesh, std::span<const std::uint32_t> clips);

    /// Which frame shows this, with a fraction toward the next. It is -1 for a clip that is not in the table.
    float frameOf(std::uint32_t clip, float phase) const;

    std::size_t frameCount() const { return frameCount_; }

    std::vector<std::size_t> moving;  ///< The vertex in each slot.
    std::vector<glm::vec4> texels;    ///< Frame by frame and slot by slot, a position and then a normal.
    Aabb bounds;                      ///< Of the rest pose and every frame.

private:
    struct Frames {
        std::size_t first = 0;
        std::vector<float> phases;  ///< Rising from 0 to 1, with one on either side of each step.
        bool isEven = true;
    };

    std::vector<Frames> byClip_;
    std::size_t frameCount_ = 0;
};

}  // namespace covey
