#pragma once

#include "core/base/random.h"
#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

/// Which clips the members of a built-in shape play, by how they move. An instance's first sample is its beat or its
/// stride, however faint, unless it perches or stands.
class ShapeClips {
public:
    /// The entity has members, or rides on them.
    ShapeClips(const Frame& frame, EntityIndex entity, Shape shape);

    /// For `InstanceSet::clips`.
    std::vector<std::uint32_t> inUse() const;
    /// The instance has no clips yet.
    void apply(const MemberView& members, std::size_t slot, Instance& instance) const;

    /// Whether a shape that plays this clip is perched or standing.
    static bool isResting(Shape shape, std::uint32_t clip);

private:
    void fly(const Exertion& exertion, bool isPerched, Random own, Instance& instance) const;
    void swim(const Exertion& exertion, bool isPerched, Random own, Instance& instance) const;
    void walk(const MemberView& members, std::size_t slot, Random own, Instance& instance) const;

    Shape shape_;
    Random random_;
    double time_;
    bool canPerch_ = false;
    std::optional<float> bending_;            ///< Of one with a Swimming.
    float eagerness_ = 0;                     ///< Is added to its effort, unless its Flight says how much it glides.
    float memberRadius_ = 1;                  ///< In meters.
    float unitsInRadius_ = 1;                 ///< How many of the shape's own units make a member's radius.
    std::array<double, 3> turnsPerSecond_{};  ///< Of each clip, as it was made.
};

}  // namespace covey
