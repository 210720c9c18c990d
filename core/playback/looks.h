#pragma once

#include <optional>
#include <span>
#include "core/playback/frame.h"

namespace covey {

/// How an entity is drawn, if it is. An agent that has no appearance gets the default one.
std::optional<Appearance> appearanceOf(const ResolvedEntity& entity);
/// The radius of its shape, before its mount stretches it.
float shapeRadius(const ResolvedEntity& entity);

/// Where an obstacle is, if it is on and can be seen.
std::optional<Placement> visibleObstacle(const Frame& frame, EntityIndex entity);

/// The goal by which a member sits on a perch; null unless it does.
const Land* perchOf(const FlockPlan& plan, const Flock& flock, std::size_t slot);

/// How the shape of an entity that has or rides on members looks on each, after what their actions did.
class MemberLooks {
public:
    MemberLooks(const Frame& frame, EntityIndex entity, std::size_t flock);

    bool isShown(std::size_t slot) const;
    Color color(std::size_t slot, const Color& usual) const;
    /// What multiplies its size.
    float size(std::size_t slot) const { return plan_->sizeOf(flock_->index[slot]); }

    /// Of the member, at its own size.
    Placement placement(std::size_t slot) const {
        const Placement pose = frame_->member(*flock_, slot);
        const float own = size(slot);
        return {pose.x * own, pose.y * own, pose.z * own, pose.origin};
    }

private:
    const Frame* frame_;
    const FlockPlan* plan_;
    const Flock* flock_;
    float dt_;
    // Each is empty if no action changes it.
    std::span<const float> isOn_;
    std::span<const float> blinkTicks_;
    std::span<const float> colors_;
};

}  // namespace covey
