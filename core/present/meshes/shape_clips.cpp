// A phase is a sum of a multiple of the time and a multiple of the distance gone. So a beat quickens with speed and
// never jumps, and nothing needs to be kept from one frame to the next.

#include "core/present/meshes/shape_clips.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/present/appearance.h"
#include "core/present/meshes/flapping.h"
#include "core/present/meshes/shape_meshes.h"
#include "core/present/meshes/striding.h"
#include "core/present/meshes/tail_beat.h"

namespace covey {
namespace {

bool isFlyer(Shape shape) { return shape == Shape::Bird || shape == Shape::Bat || shape == Shape::Butterfly; }

/// `turns` is not negative.
float phaseOfTurns(double turns) { return float(turns - double(std::int64_t(std::min(turns, 1e15)))); }

/// A place in a clip, or the rest pose.
struct Playhead {
    static constexpr std::uint32_t atRest = ~0U;

    std::uint32_t clip = atRest;
    float phase = 0;
};

/// The first has this weight. Each field is written in place: copies of whole samples took most of the time here.
void crossFade(Playhead first, Playhead second, float weight, Instance& instance) {
    const auto write = [](Playhead playhead, float share, ClipSample& sample) {
        if (playhead.clip != Playhead::atRest) sample.clip = playhead.clip;
        sample.phase = playhead.phase;
        sample.weight = share;
    };
    write(first, weight, instance.clips[0]);
    write(second, 1 - weight, instance.clips[1]);
}

}  // namespace

ShapeClips::ShapeClips(const Frame& frame, EntityIndex entity, Shape shape)
    : shape_(shape), random_(0, frame.entity(entity).seedId, "beat"), time_(frame.clock()) {
    // Sizes are as the scene has them. With keyed ones, all the distance gone so far would be measured anew.
    const ResolvedEntity& written = frame.scene().entities[entity];
    const std::optional<MemberView> members = frame.membersUnder(written.attachment);
    if (!isCreature(shape) || !members) return;
    canPerch_ = members->canPerch();
    memberRadius_ = std::max(frame.scene().entities[members->entity()]->agent.value_or(Agent{}).radius, 1e-6F);
    const float unit = shapeRadius(written) * written.attachment.local.meanScale();
    if (unit > 1e-6F) unitsInRadius_ = memberRadius_ / unit;
    const std::vector<PosedMesh::Clip>& clips = shapeMesh(shape, Detail::Low)->clips;
    for (std::size_t clip = 0; clip < clips.size(); ++clip) turnsPerSecond_.at(clip) = 1.0 / clips[clip].seconds;
    const ResolvedEntity& carrier = frame.scene().entities[members->entity()];
    if (members->swims()) bending_ = frame.entity(members->entity())->swimming.value_or(Swimming{}).bending;
    if (const std::optional<Flight>& flight = carrier->flight; !flight)
        eagerness_ = shape == Shape::Bat ? 0.2F : float(shape == Shape::Butterfly) / 12;
    else if (flight->wingbeats && isFlyer(shape))
        turnsPerSecond_[FlyerClip::Beat] = *flight->wingbeats;
}

std::vector<std::uint32_t> ShapeClips::inUse() const {
    std::vector<std::uint32_t> clips(shapeMesh(shape_, Detail::Low)->clips.size());
    std::iota(clips.begin(), clips.end(), 0);
    if (isFlyer(shape_) && !canPerch_) std::erase(clips, FlyerClip::Perched);
    if ((shape_ == Shape::Fish || shape_ == Shape::Shark) && !bending_) std::erase(clips, SwimmerClip::Bend);
    return clips;
}

bool ShapeClips::isResting(Shape shape, std::uint32_t clip) {
    return (isFlyer(shape) && clip == FlyerClip::Perched) || (hasLegs(shape) && clip == LeggedClip::Idle);
}

void ShapeClips::apply(const MemberView& members, std::size_t slot, Instance& instance) const {
    if (!isCreature(shape_)) return;
    // Each has its own pace, so no flock beats as one.
    const Random own = random_.of(instance.index);
    if (hasLegs(shape_)) {
        walk(members, slot, own, instance);
        return;
    }
    const bool isPerched = canPerch_ && members.perch(slot) != nullptr;
    std::optional<Exertion> exertion = members.exertion(slot);
    // Only keys have made it a creature, so nothing is known of how it has moved.
    if (!exertion) exertion = Exertion{.rest = isPerched ? 1.F : 0};
    if (exertion->distance == 0)
        exertion->speed = glm::length(members.velocity(slot)) / std::max(memberRadius_ * instance.size, 1e-6F);
    exertion->distance *= unitsInRadius_;
    exertion->speed *= unitsInRadius_;
    if (isFlyer(shape_))
        fly(*exertion, isPerched, own, instance);
    else
        swim(*exertion, isPerched, own, instance);
}

void ShapeClips::fly(const Exertion& exertion, bool isPerched, Random own, Instance& instance) const {
    const float pace = own.between(0.85F, 1.15F);
    const float offset = own.unit();
    const auto playing = [&](std::uint32_t clip) {
        return Playhead{clip, phaseOfTurns(time_ * turnsPerSecond_.at(clip) * pace + offset)};
    };
    if (isPerched || exertion.rest > 0) {
        const float rest = glm::smoothstep(0.F, 1.F, exertion.rest);
        if (isPerched)
            crossFade(playing(FlyerClip::Perched), playing(FlyerClip::Beat), rest, instance);
        else
            crossFade(playing(FlyerClip::Beat), playing(FlyerClip::Perched), 1 - rest, instance);
        return;
    }
    // In level flight a bird beats for a little over half of the time, a butterfly for more, and a bat nearly always.
    const float beating = beatingShare(exertion.effort + eagerness_, time_, pace, own.unit());
    crossFade(playing(FlyerClip::Beat), playing(FlyerClip::Glide), beating, instance);
}

void ShapeClips::swim(const Exertion& exertion, bool isPerched, Random own, Instance& instance) const {
    // When it is still it beats at half of its clip's pace, and gently.
    constexpr double beatsPerUnit = 0.12;
    constexpr float briskSpeed = 3;
    const double idling = 0.5 * time_ * turnsPerSecond_[SwimmerClip::Beat] * own.between(0.85F, 1.15F);
    const Playhead beat{SwimmerClip::Beat, phaseOfTurns(idling + beatsPerUnit * exertion.distance + own.unit())};
    const float sweep = glm::mix(0.55F, 1.F, std::min(exertion.speed / briskSpeed, 1.F)) * (1 - exertion.rest);
    if (isPerched) {
        crossFade({}, beat, 1 - sweep, instance);
    } else if (bending_) {
        const TailBeat tail = TailBeat::of(exertion, 0.15F * sweep, sweep, *bending_);
        crossFade(beat, {SwimmerClip::Bend, tail.bendPhase}, tail.beating, instance);
    } else {
        crossFade(beat, {}, sweep, instance);
    }
}

void ShapeClips::walk(const MemberView& members, std::size_t slot, Random own, Instance& instance) const {
    const float unit = std::max(memberRadius_ * instance.size / unitsInRadius_, 1e-6F);
    const Strides lengths = shape_ == Shape::Deer ? deerStrides : Strides{walkStride, runStride};
    std::optional<Footwork> feet = members.footwork(slot);
    // Only keys have given it legs, so nothing is known of how it has moved. It takes a stride a second.
    if (!feet)
        feet = Footwork{.walked = time_ * lengths.walk * unit,
                        .gait = std::min(glm::length(members.velocity(slot)) / (lengths.walk * unit), 1.F)};
    const Striding striding = Striding::of(*feet, lengths.walk * unit, lengths.run * unit);
    // It sets off with either foot.
    const double strides = striding.strides + 0.5 * (own.bits() % 2);
    const float phase = phaseOfTurns(strides - std::floor(strides));
    const Playhead walking{LeggedClip::Walk, phase};
    const float pace = own.between(0.7F, 1.1F);
    const Playhead idle{LeggedClip::Idle, phaseOfTurns(time_ * turnsPerSecond_[LeggedClip::Idle] * pace + own.unit())};
    if (striding.run > 0)
        crossFade({LeggedClip::Run, phase}, walking, striding.run, instance);
    else if (striding.walk > 0)
        crossFade(walking, idle, striding.walk, instance);
    else
        crossFade(idle, {}, 1, instance);
}

}  // namespace covey
