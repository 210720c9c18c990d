#include "core/sim/world/clip_fades.h"

#include "core/sim/world/flock.h"

namespace covey {
namespace {

/// Animals change their gait at speeds that grow with the root of their size (Alexander's Froude number). A person, of
/// radius 0.3 m, steps out at 0.16 m/s and runs from 2.2 m/s. A gait is kept to a little below where it begins.
ClipCue::Pace paceAt(float speed, float radius, ClipCue::Pace last) {
    using enum ClipCue::Pace;
    const float unit = std::sqrt(radius);
    if (speed > unit * (last == Running ? 3.5F : 4)) return Running;
    return speed > unit * (last == Still ? 0.3F : 0.2F) ? Walking : Still;
}

}  // namespace

ClipFades::ClipFades(const Components& has, FlockPlan& flock) {
    const std::string usual = has.appearance ? has.appearance->clip : "";
    if (has.stateMachine)
        for (const State& state : has.stateMachine->states)
            namesByState_.push_back(ClipCue::keyOfName(state.clip.empty() ? usual : state.clip));
    if (namesByState_.empty()) namesByState_.push_back(ClipCue::keyOfName(usual));
    for (const Item<GoalBase>& goal : has.behavior ? has.behavior->goals : std::span<const Item<GoalBase>>())
        namesByGoal_.emplace_back(keyOf(goal->id), ClipCue::keyOfName(goal.textOf(TextKind::Clip)));
    // An edit that names other clips gets a new column, so that they are shown at once.
    Hash names;
    for (const std::uint32_t name : namesByState_) names.add(name);
    for (const auto& [goal, name] : namesByGoal_)
        if (name != 0) names.add(name);
    column_ = flock.attributes.addVisual<PackedOptional<ClipFade>>("clip fade " + std::to_string(names.value()));
}

ClipCue ClipFades::cueOf(const Flock& flock, std::size_t slot, ClipCue::Pace last) const {
    const std::optional<Column<Perch>>& perch = flock.plan->columns.perch;
    if (perch && flock.now[*perch][slot].move == Perch::Move::Sit)
        for (const auto& [goal, name] : namesByGoal_)
            if (goal == flock.now[*perch][slot].goal) return {name, ClipCue::Pace::Perched};
    const std::size_t state = flock.plan->stateOf(flock.now, slot);
    const auto hasClipSpeed = std::uint32_t(flock.plan->columns.stride && flock.parameters.clipSpeeds[state]);
    if (const std::uint32_t name = namesByState_[state]) return {name, ClipCue::Pace::Named, hasClipSpeed};
    const float speed = glm::length(flock.now[Members::Velocity][slot]);
    return {0, paceAt(speed, flock.parameters.agent.radius, last), hasClipSpeed};
}

void ClipFades::advance(Flock& flock, std::size_t first, std::size_t count, float dt) const {
    for (std::size_t slot = first; slot < first + count; ++slot) {
        const PackedOptional<ClipFade> known = flock.now[column_][slot];
        ClipFade fade = known ? *known : ClipFade{};
        if (fade.share >= 1) {
            const ClipCue cue = cueOf(flock, slot, fade.to.pace);
            fade = known && cue != fade.to ? ClipFade{cue, fade.to, 0} : ClipFade{cue, cue, 1};
            if (fade.share == 0)
                fade.pace = paceAt(glm::length(flock.now[Members::Velocity][slot]), flock.parameters.agent.radius,
                                   ClipCue::Pace::Still);
        }
        fade.share = std::min(fade.share + dt / ClipFade::seconds, 1.F);
        flock.now[column_][slot] = fade;
    }
}

ClipFade ClipFades::at(const Flock& flock, std::size_t slot, float lag) const {
    const PackedOptional<ClipFade>& known = flock.now[column_][slot];
    ClipFade fade = known ? *known : ClipFade{cueOf(flock, slot, ClipCue::Pace::Still)};
    if (known && fade.from != fade.to) fade.share = std::max(fade.share - lag / ClipFade::seconds, 0.F);
    return fade;
}

}  // namespace covey
