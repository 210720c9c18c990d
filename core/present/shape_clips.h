#pragma once

#include "core/base/random.h"
#include "core/present/appearance.h"
#include "core/present/draw_list.h"

namespace covey {

/// Where members of a built-in shape are in their wingbeat or stride.
class ShapeClips {
public:
    ShapeClips(const Frame& frame, const ResolvedEntity& entity, Shape shape)
        : shape_(shape),
          beatsPerSecond_(shape == Shape::None ? 0 : meshOf(shape).beatsPerSecond),
          random_(0, entity.id, "beat"),
          time_(frame.time()) {}

    /// For `InstanceSet::clips`.
    std::vector<std::uint32_t> inUse() const {
        return beatsPerSecond_ > 0 ? std::vector{0U} : std::vector<std::uint32_t>();
    }

    void apply(const MemberView& members, std::size_t slot, Instance& instance) const {
        if (beatsPerSecond_ == 0) return;
        // Each has its own pace, so no flock beats as one.
        Random own = random_.of(instance.index);
        const float pace = own.between(0.85F, 1.15F);
        const double beats = time_ * beatsPerSecond_ * pace + own.unit();
        // A walker that stands keeps its legs still; wings and tails rest only on a perch, and wings then fold.
        float effort = shape_ == Shape::Walker ? std::min(glm::length(instance.velocity), 1.F) : 1;
        if (members.perch(slot)) {
            effort = 0;
            instance.width = shape_ == Shape::Bird ? 0.3F : 1;
        }
        instance.clips[0] = {effort > 0 ? std::optional(0U) : std::nullopt, float(beats - std::floor(beats)), effort};
    }

private:
    Shape shape_;
    float beatsPerSecond_;
    Random random_;
    double time_;
};

}  // namespace covey
