#pragma once

#include <array>
#include <memory>

#include "core/assets/figure.h"
#include "core/formats/take/stance.h"
#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

/// One member, or one piece of scenery, at a moment when it is seen.
struct Actor {
    struct Stroke {
        std::uint32_t clip = 0;
        float phase = 0;   ///< From 0 to 1.
        float weight = 0;  ///< At 0 it plays nothing.
    };

    std::uint32_t index = 0;
    Stance stance;
    Vec3 velocity{0};
    std::uint32_t color = 0;        ///< 0xRRGGBB, which multiplies the figure's own.
    std::array<Stroke, 2> strokes;  ///< Its clip, and the one that is fading out.
    std::uint32_t hasJumped = 0;    ///< 1 if it did not pass between its last place and this.
};

/// An entity's appearance or its obstacle, as geometry that all of its actors share.
class Role {
public:
    /// `entity` is its position in the bake's list. Members that have neither a shape nor a model get an empty figure,
    /// so
    /// that other things can be hung on them.
    Role(const InstanceSet& set, EntityIndex entity);

    /// Whether the set, of the same entity, has the mesh that this was made from.
    bool fits(const InstanceSet& set) const;

    EntityIndex entity() const { return entity_; }
    bool isOnMembers() const { return isOnMembers_; }
    const Figure& figure() const { return *figure_; }
    /// Whether each vertex moves as a sine, so that four poses can be mixed into any phase.
    bool swings() const { return shape_.has_value(); }
    /// How many evenly spaced poses it takes to show the clip.
    std::size_t posesIn(std::size_t clip) const;
    /// In an actor's space. With no clip, it is at rest.
    Figure::Shape shapeAt(std::optional<std::size_t> clip, float phase) const;

    /// In the order of their indexes.
    std::vector<Actor> actorsIn(const InstanceSet& set) const;
    bool isShearedIn(const InstanceSet& set) const { return !Stance::canHold(localIn(set)); }

private:
    /// From an actor's space to that of what it rides on.
    Placement localIn(const InstanceSet& set) const;

    EntityIndex entity_;
    InstanceSet::Source source_;
    bool isOnMembers_;
    std::shared_ptr<const Figure> model_;
    std::optional<Shape> shape_;
    std::shared_ptr<const Figure> figure_;
    Placement fix_;  ///< A model's at the start. It goes into the vertices, so an actor's origin is its agent's center.
};

/// What exports call the beat of a built-in shape.
inline constexpr std::string_view shapeClip = "beat";
/// The clip's name. The one that has none goes by the model's first, which it plays before all others.
std::string_view clipLabel(const Figure& figure, std::size_t clip);

}  // namespace covey
