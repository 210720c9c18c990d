#include "core/present/model_clips.h"

#include <set>

namespace covey {
namespace {

std::optional<std::size_t> firstClipOf(std::initializer_list<std::optional<std::size_t>> choices) {
    for (const std::optional<std::size_t>& choice : choices)
        if (choice) return choice;
    return std::nullopt;
}

}  // namespace

ModelClips::ModelClips(const Frame& frame, const ResolvedEntity& entity, const PosedMesh& model)
    : model_(&model), random_(0, entity.id, "beat"), time_(frame.time()), isAgent_(entity->hasMembers()) {
    if (model.clips.empty()) return;
    const std::optional<Appearance>& look = entity->appearance;
    const std::string usual = look ? look->clip : "";
    if (const std::optional<EntityIndex> carrier = entity.attachment.carrier)
        chooseGaits(frame, frame.entity(*carrier));
    if (!isAgent_) {
        // What rides on an agent may be its body, or a thing such as a propeller, which plays as scenery does.
        steady_ =
            addName(usual) ? named_.back().second : firstClipOf({walking_ == model.roles.other ? Clip() : walking_, 0});
        return;
    }
    const std::optional<StateMachine>& machine = entity->stateMachine;
    if (!machine || machine->states.empty()) goesByMotion_ = !addName(usual);
    if (machine)
        for (const State& state : machine->states) goesByMotion_ |= !addName(state.clip.empty() ? usual : state.clip);
    if (const std::optional<Behavior>& behavior = entity->behavior)
        for (const Item<GoalBase>& goal : behavior->goals)
            if (goal.descriptor().find("clip")) perchesUnnamed_ |= !addName(goal.textOf(TextKind::Clip));
}

void ModelClips::chooseGaits(const Frame& frame, const ResolvedEntity& carrier) {
    const ClipRoles& roles = model_->roles;
    const bool isInWater = frame.scene().settings.fogType == FogType::Water;
    const Clip afloat = isInWater ? firstClipOf({roles.swim, roles.fly}) : firstClipOf({roles.fly, roles.swim});
    const Agent agent = carrier->agent.value_or(Agent{});
    // One that is free to leave the ground flies or swims even where it hovers. In a side view it may do either.
    const bool isOnFoot = agent.plane == Plane::Xz ? agent.walks || roles.walk || roles.run : !afloat;
    if (!isOnFoot && afloat) {
        still_ = walking_ = running_ = afloat;
        return;
    }
    walking_ = firstClipOf({roles.walk, roles.run, afloat, roles.other, roles.idle});
    running_ = firstClipOf({roles.run, walking_});
    // One that has a gait and no idle stands at rest.
    still_ = firstClipOf({roles.idle, roles.walk || roles.run ? Clip() : walking_});
}

bool ModelClips::addName(const std::string& name) {
    if (name.empty()) return false;
    const std::size_t clip = model_->clipNamed(name);
    const bool isThere = name == allClips || model_->clips[clip].name == name;
    named_.emplace_back(ClipCue::keyOfName(name), isThere ? clip : walking_);
    return isThere;
}

ModelClips::Clip ModelClips::clipFor(const ClipCue& cue) const {
    for (const auto& [name, clip] : named_)
        if (name == cue.name) return clip;
    switch (cue.pace) {
        case ClipCue::Pace::Perched: return model_->roles.idle;
        case ClipCue::Pace::Still: return still_;
        case ClipCue::Pace::Running: return running_;
        default: return walking_;
    }
}

ClipSample ModelClips::alone() const { return sampleOf(steady_, time_, 0); }

std::vector<std::uint32_t> ModelClips::inUse() const {
    std::set<Clip> all{steady_};
    if (isAgent_)
        for (const auto& [name, clip] : named_) all.insert(clip);
    if (goesByMotion_) all.insert({still_, walking_, running_});
    if (perchesUnnamed_) all.insert(model_->roles.idle);
    std::vector<std::uint32_t> clips;
    for (const Clip& clip : all)
        if (clip) clips.push_back(std::uint32_t(*clip));
    return clips;
}

void ModelClips::apply(const MemberView& members, std::size_t slot, Instance& instance) const {
    Random own = random_.of(instance.index);
    const float offset = own.unit();
    const double seconds = time_ * own.between(0.92F, 1.08F);
    if (!isAgent_ || model_->clips.empty()) {
        instance.clips[0] = sampleOf(steady_, seconds, offset);
        return;
    }
    const std::optional<float> stride = members.clipSeconds(slot);
    const auto sampleFor = [&](const ClipCue& cue) {
        using enum ClipCue::Pace;
        const Clip clip = clipFor(cue);
        // One that stands or sits covers no ground, and its clip would freeze.
        if (!stride || cue.pace == Perched || (cue.pace == Still && clip != walking_))
            return sampleOf(clip, seconds, offset);
        // The clip speed is that of the walk, and a run's stride is about twice as long.
        const bool runs = cue.pace == Running && clip && walking_ && clip != walking_;
        const float rate =
            runs ? model_->clips[*clip].seconds / std::max(2 * model_->clips[*walking_].seconds, 1e-3F) : 1;
        return sampleOf(clip, *stride * rate, offset);
    };
    const ClipFade fade = members.clipFade(slot);
    instance.clips[0] = sampleFor(fade.to);
    if (fade.share >= 1) return;
    instance.clips[1] = sampleFor(fade.from);
    instance.clips[0].weight = fade.share;
    instance.clips[1].weight = 1 - fade.share;
}

ClipSample ModelClips::sampleOf(Clip clip, double seconds, float offset) const {
    const float length = clip ? model_->clips[*clip].seconds : 0;
    const double turns = length > 0 ? seconds / length + offset : 0;
    return {clip ? std::optional(std::uint32_t(*clip)) : std::nullopt, float(turns - std::floor(turns)), 1};
}

}  // namespace covey
