#include "core/present/meshes/model_clips.h"

#include <algorithm>
#include <set>

#include "core/present/appearance.h"
#include "core/present/meshes/flapping.h"
#include "core/present/meshes/striding.h"
#include "core/present/meshes/tail_beat.h"

namespace covey {
namespace {

std::optional<std::size_t> firstClipOf(std::initializer_list<std::optional<std::size_t>> choices) {
    for (const std::optional<std::size_t>& choice : choices)
        if (choice) return choice;
    return std::nullopt;
}

/// An instance has room for two samples, and a fade between two blends has four. So the second of `from` fades into its
/// first, that into the first of `to`, and then the second of `to` comes in.
std::array<ClipSample, 2> fadedSamples(const std::array<ClipSample, 2>& to, const std::array<ClipSample, 2>& from,
                                       float share) {
    const auto blend = [](ClipSample first, ClipSample second, float weight) {
        first.weight = 1 - weight;
        second.weight = weight;
        return std::array{first, second};
    };
    const float between = share * (from[1].weight + 1 + to[1].weight) - from[1].weight;
    if (between < 0) return blend(from[0], from[1], -between);
    return between < 1 ? blend(to[0], from[0], 1 - between) : blend(to[0], to[1], between - 1);
}

bool isSameSample(const ClipSample& one, const ClipSample& other) {
    return one.clip == other.clip && one.phase == other.phase && one.weight == other.weight;
}

}  // namespace

ModelClips::ModelClips(const Frame& frame, EntityIndex index, const std::shared_ptr<const PosedMesh>& model)
    : model_(model.get()),
      random_(0, frame.entity(index).seedId, "beat"),
      time_(frame.clock()),
      isAgent_(frame.entity(index)->hasMembers()) {
    if (model->clips.empty()) return;
    const ResolvedEntity& entity = frame.entity(index);
    const std::optional<Appearance>& look = entity->appearance;
    const std::string usual = look ? look->clip : "";
    if (const std::optional<EntityIndex> carrier = entity.attachment.carrier)
        chooseGaits(frame, frame.entity(*carrier));
    if (!isAgent_) {
        // What rides on an agent may be its body, or a thing such as a propeller, which plays as scenery does.
        steady_ = addName(usual) ? named_.back().second
                                 : firstClipOf({walking_ == model->roles.other ? Clip() : walking_, 0});
        return;
    }
    const std::optional<StateMachine>& machine = entity->stateMachine;
    if (!machine || machine->states.empty()) goesByMotion_ = !addName(usual);
    if (machine)
        for (const State& state : machine->states) goesByMotion_ |= !addName(state.clip.empty() ? usual : state.clip);
    if (const std::optional<Behavior>& behavior = entity->behavior)
        for (const Item<GoalBase>& goal : behavior->goals)
            if (goal.descriptor().find("clip")) perchesUnnamed_ |= !addName(goal.textOf(TextKind::Clip));
    if (entity->agent.value_or(Agent{}).plane == Plane::Xz) measureGaits(frame, index, model);
}

void ModelClips::measureGaits(const Frame& frame, EntityIndex index, const std::shared_ptr<const PosedMesh>& model) {
    // Sizes are as the scene is written, and so are the distances of footwork.
    const ResolvedEntity& written = frame.scene().entities[index];
    const AffineTransform axes = turnOfModel(written->appearance.value_or(Appearance{}).forward).inverse();
    metersPerUnit_ = glm::length((written.attachment.local * fitOfModel(written, *model)).vector(axes.z));
    if (metersPerUnit_ < 1e-9F) return;
    const std::vector<std::uint32_t> clips = inUse();
    gaits_.reserve(clips.size());
    for (const std::uint32_t clip : clips)
        gaits_.emplace_back(clip, gaitCycleOf(*frame.world().assets(), model, clip, axes.z, axes.y));
    if (std::ranges::any_of(clips, [&](std::uint32_t clip) { return gaitOf(clip) != nullptr; }))
        standing_ = model->roles.idle;
}

const GaitCycle* ModelClips::gaitOf(Clip clip) const {
    for (const auto& [measured, gait] : gaits_)
        if (measured == clip && gait->coversGround()) return gait.get();
    return nullptr;
}

void ModelClips::chooseGaits(const Frame& frame, const ResolvedEntity& carrier) {
    const ClipRoles& roles = model_->roles;
    if (const std::optional<Swimming>& swimming = carrier->swimming) bending_ = swimming->bending;
    const bool isInWater = !carrier->flight && (carrier->swimming || frame.scene().settings.fogType == FogType::Water);
    const Clip afloat = isInWater ? firstClipOf({roles.swim, roles.fly}) : firstClipOf({roles.fly, roles.swim});
    const Agent agent = carrier->agent.value_or(Agent{});
    // One that is free to leave the ground flies or swims even where it hovers. In a side view it may do either.
    const bool isOnFoot = agent.plane == Plane::Xz ? agent.walks || roles.walk || roles.run : !afloat;
    if (!isOnFoot && afloat) {
        still_ = walking_ = running_ = afloat;
        if (carrier->flight) gliding_ = roles.glide;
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
    std::set<Clip> all{steady_, standing_, gliding_, model_->roles.bend};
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
    const float pace = own.between(0.92F, 1.08F);
    const double seconds = time_ * pace;
    if (!isAgent_ || model_->clips.empty()) {
        instance.clips[0] = sampleOf(steady_, seconds, offset);
        return;
    }
    const Rhythm rhythm{seconds, offset, instance.size, pace};
    const std::optional<Footwork> feet = gaits_.empty() ? std::nullopt : members.footwork(slot);
    const std::optional<Exertion> exertion = gliding_ || model_->roles.bend ? members.exertion(slot) : std::nullopt;
    const ClipFade fade = members.clipFade(slot);
    const auto samplesFor = [&](const ClipCue& cue) {
        const std::optional<Samples> samples = feet ? paced(cue, *feet, rhythm) : std::nullopt;
        if (samples) return *samples;
        const ClipSample sample = timed(cue, members.clipSeconds(slot), rhythm);
        return exertion ? exerted(sample, *exertion, rhythm) : Samples{sample};
    };
    instance.clips = samplesFor(fade.to);
    if (fade.share >= 1) return;
    const Samples from = samplesFor(fade.from);
    // Footwork has its own way from one pace to the next.
    if (std::ranges::equal(from, instance.clips, isSameSample)) return;
    // The same one of a blend must lead for the whole fade, however their weights change.
    const auto ordered = [&](const Samples& samples, const ClipCue& cue) {
        const Clip leader = fade.pace == ClipCue::Pace::Still ? standing_ : clipFor({cue.name, fade.pace});
        return samples[1].weight > 0 && samples[1].clip == leader ? Samples{samples[1], samples[0]} : samples;
    };
    instance.clips = fadedSamples(ordered(instance.clips, fade.to), ordered(from, fade.from), fade.share);
}

ClipSample ModelClips::timed(const ClipCue& cue, std::optional<float> clipSeconds, const Rhythm& rhythm) const {
    using enum ClipCue::Pace;
    const Clip clip = clipFor(cue);
    // One that stands or sits covers no ground, and its clip would freeze.
    if (!clipSeconds || cue.pace == Perched || (cue.pace == Still && clip != walking_))
        return sampleOf(clip, rhythm.seconds, rhythm.offset);
    // The clip speed is that of the walk, and a run's stride is about twice as long.
    const bool runs = cue.pace == Running && clip && walking_ && clip != walking_;
    const float rate = runs ? model_->clips[*clip].seconds / std::max(2 * model_->clips[*walking_].seconds, 1e-3F) : 1;
    return sampleOf(clip, *clipSeconds * rate, rhythm.offset);
}

std::optional<ModelClips::Samples> ModelClips::paced(const ClipCue& cue, const Footwork& feet,
                                                     const Rhythm& rhythm) const {
    if (cue.hasClipSpeed != 0 || cue.pace == ClipCue::Pace::Perched) return std::nullopt;
    const Clip slow = cue.name != 0 ? clipFor(cue) : walking_;
    const Clip fast = cue.name != 0 ? slow : running_;
    const GaitCycle* walk = gaitOf(slow);
    const GaitCycle* run = gaitOf(fast);
    if (!slow || !fast || !walk || !run || walk->stride * run->stride < 0) return std::nullopt;

    const float meters = metersPerUnit_ * std::max(rhythm.size, 1e-3F);
    Striding striding = Striding::of(feet, walk->stride * meters, run->stride * meters);
    if (!standing_) {
        // The pose at rest may be a T-pose, so it is kept for a stand, and every step is a full one.
        striding.strides += (feet.distance - feet.walked - feet.ran) / (walk->stride * meters);
        striding.walk = std::min(striding.walk * 8, 1.F);
    }
    // It sets off with either foot.
    const double strides = striding.strides + (rhythm.offset < 0.5F ? 0 : 0.5);
    const ClipSample walking{std::uint32_t(*slow), walk->phaseAt(strides), striding.walk * (1 - striding.run)};
    if (striding.run > 0) {
        if (fast == slow) return Samples{ClipSample{walking.clip, walking.phase, 1}};
        const ClipSample running{std::uint32_t(*fast), run->phaseAt(strides), striding.run};
        return running.weight > walking.weight ? Samples{running, walking} : Samples{walking, running};
    }
    ClipSample standing = sampleOf(standing_, rhythm.seconds, rhythm.offset);
    standing.weight = 1 - walking.weight;
    return walking.weight > 0 ? Samples{walking, standing} : Samples{standing};
}

ModelClips::Samples ModelClips::exerted(ClipSample sample, const Exertion& exertion, const Rhythm& rhythm) const {
    const ClipRoles& roles = model_->roles;
    if (!sample.clip || sample.clip != walking_) return {sample};
    ClipSample other;
    if (roles.bend) {
        // An artist's clip may move more than the tail, so it never fades far.
        const TailBeat tail = sample.clip == roles.madeBeat
                                  ? TailBeat::of(exertion, 0.15F * bending_, bending_, bending_)
                                  : TailBeat::of(exertion, 0.6F, 1.2F, bending_);
        sample.weight = tail.beating;
        other = {std::uint32_t(*roles.bend), tail.bendPhase};
    } else {
        sample.weight = beatingShare(exertion.effort, time_, rhythm.pace, rhythm.offset);
        other = sampleOf(gliding_, rhythm.seconds, rhythm.offset);
    }
    other.weight = 1 - sample.weight;
    return {sample, other};
}

ClipSample ModelClips::sampleOf(Clip clip, double seconds, float offset) const {
    const float length = clip ? model_->clips[*clip].seconds : 0;
    const double turns = length > 0 ? seconds / length + offset : 0;
    return {clip ? std::optional(std::uint32_t(*clip)) : std::nullopt, float(turns - std::floor(turns)), 1};
}

}  // namespace covey
