#include "core/playback/looks.h"

namespace covey {

std::optional<Appearance> appearanceOf(const ResolvedEntity& entity) {
    const Appearance look =
        entity->appearance.value_or(Appearance{.shape = entity->hasMembers() ? Shape::Dart : Shape::None});
    return look.shape == Shape::None && look.model.empty() ? std::nullopt : std::optional(look);
}

float shapeRadius(const ResolvedEntity& entity) {
    return (entity->hasMembers() ? entity->agent.value_or(Agent{}).radius : 0.5F) *
           entity->appearance.value_or(Appearance{}).scale;
}

std::optional<Placement> visibleObstacle(const Frame& frame, EntityIndex entity) {
    const ResolvedEntity& resolved = frame.scene().entities[entity];
    const std::optional<Obstacle>& obstacle = resolved->obstacle;
    if (!obstacle || !obstacle->visible || frame.hides(entity) || !frame.world().isOn(entity, Switchable::Obstacle))
        return std::nullopt;
    return frame.place(resolved.mount);
}

const Land* perchOf(const FlockPlan& plan, const Flock& flock, std::size_t slot) {
    for (const GoalPlan& goal : plan.goals)
        if (const auto* land = std::get_if<LandPlan>(&goal.kind);
            land && flock.now.column(land->column + LandPlan::Phase)[slot] == LandPlan::sitting)
            return land->goal;
    return nullptr;
}

MemberLooks::MemberLooks(const Frame& frame, EntityIndex entity, std::size_t flock)
    : frame_(&frame), plan_(&frame.plan().flocks[flock]), flock_(&frame.world().flocks[flock]), dt_(frame.plan().dt) {
    const auto columnAt = [&](std::optional<std::size_t> column) {
        return column ? flock_->now.column(*column) : std::span<const float>();
    };
    const std::optional<MachinePlan>& machine = plan_->machine;
    if (!machine) return;
    isOn_ = columnAt(frame.plan().switchColumn(entity, Switchable::Appearance));
    blinkTicks_ = columnAt(machine->blinkColumn);
    if (entity == plan_->entity) colors_ = columnAt(machine->colorColumn);
}

bool MemberLooks::isShown(std::size_t slot) const {
    constexpr float blinksPerSecond = 5;
    if ((!isOn_.empty() && isOn_[slot] == 0) || frame_->hidesMember(plan_->entity, flock_->index[slot])) return false;
    return blinkTicks_.empty() || std::fmod(blinkTicks_[slot] * dt_ * blinksPerSecond, 1.F) < 0.5F;
}

Color MemberLooks::color(std::size_t slot, const Color& usual) const {
    return colors_.empty() || colors_[slot] == MachinePlan::ownColor ? usual : Color::rgb(unsigned(colors_[slot]));
}

}  // namespace covey
