#pragma once

#include <array>
#include <memory>

#include "core/assets/posed_mesh.h"
#include "core/io/export/bake/trs.h"
#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

/// One member, or one piece of scenery, at a moment when it is seen.
struct InstanceSample {
    struct ClipWeight {
        std::uint32_t clip = 0;
        float phase = 0;   ///< From 0 to 1.
        float weight = 0;  ///< At 0 it plays nothing.
    };

    std::uint32_t index = 0;
    Trs trs;
    Vec3 velocity{0};
    std::uint32_t color = 0;          ///< 0xRRGGBB, which multiplies the posed mesh's own.
    std::array<ClipWeight, 2> clips;  ///< Its clip, and the one that is fading out.
    std::uint32_t hasJumped = 0;      ///< 1 if it did not pass between its last place and this.
};

/// An entity's appearance or its obstacle, as geometry that all of its instance samples share.
class MeshPrototype {
public:
    /// `entity` is its position in the bake's list. Members that have neither a shape nor a model get an empty posed
    /// mesh, so that other things can be hung on them. A built-in shape has less detail in a large flock.
    MeshPrototype(const InstanceSet& set, EntityIndex entity, std::size_t flockSize);

    /// Equal for prototypes that have the same vertices, as the instances of a template do.
    using Key = std::pair<const PosedMesh*, std::array<float, 12>>;
    Key key() const;

    /// Whether the set, of the same entity, has the mesh that this was made from.
    bool fits(const InstanceSet& set) const;

    EntityIndex entity() const { return entity_; }
    bool isOfObstacle() const { return source_ == InstanceSet::Source::Obstacle; }
    bool isOnMembers() const { return isOnMembers_; }
    const PosedMesh& posedMesh() const { return *posedMesh_; }
    /// From the posed mesh's space to an instance sample's.
    const AffineTransform& fix() const { return fix_; }
    /// How many evenly spaced poses it takes to show the clip, by cutting from one to the next.
    std::size_t posesIn(std::size_t clip) const;
    /// The same, by blending from one to the next.
    std::size_t blendedPosesIn(std::size_t clip) const;
    /// One number for all of these clips, for a table in which each has as many. A very large model gets fewer.
    std::size_t posesInEach(std::span<const std::uint32_t> clips) const;
    /// In an instance sample's space. With no clip, it is at rest.
    PosedMesh::Shape shapeAt(std::optional<std::size_t> clip, float phase) const;

    /// In the order of their indexes.
    std::vector<InstanceSample> samplesIn(const InstanceSet& set) const;
    bool isShearedIn(const InstanceSet& set) const { return !Trs::canHold(localIn(set)); }

    /// From an instance sample's space to that of what it rides on.
    AffineTransform localIn(const InstanceSet& set) const;

private:
    EntityIndex entity_;
    InstanceSet::Source source_;
    bool isOnMembers_;
    std::size_t flockSize_;
    std::shared_ptr<const PosedMesh> model_;
    std::optional<Shape> shape_;
    std::shared_ptr<const PosedMesh> posedMesh_;
    /// The model's fit at the start, or a shape's offset. It is baked into the vertices, so that a sample's origin is
    /// the agent's center.
    AffineTransform fix_;
};

/// What the CSV calls any clip in which a built-in shape moves.
inline constexpr std::string_view shapeClip = "beat";
/// The clip's name. The one that has none goes by the model's first, which it plays before all others.
std::string_view clipLabel(const PosedMesh& posedMesh, std::size_t clip);

}  // namespace covey
