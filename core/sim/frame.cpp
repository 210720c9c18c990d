#include "core/sim/frame.h"

#include "core/base/math/rotation.h"
#include "core/sim/slot_finder.h"
#include "core/sim/world/world_state.h"

namespace covey {

MemberView::MemberView(const Frame& frame, const Flock& flock)
    : world_(frame.state_), simulated_(&flock), flock_(&flock.shown()), indexes_(flock_->index), blend_(frame.blend()) {
    if (const std::optional<Spawner>& spawner = world_->entity(entity())->spawner) hidden_ = &spawner->hidden;
}

EntityIndex MemberView::entity() const { return flock_->plan->entity; }

std::optional<std::size_t> MemberView::slotOf(std::uint32_t index) const {
    const auto slot = std::size_t(std::ranges::find(simulated_->index, index) - simulated_->index.begin());
    return slot == simulated_->count() ? std::nullopt : std::optional(slot);
}

std::size_t MemberView::leaderSlot() const { return flock_->leaderSlot; }
std::uint32_t MemberView::nextIndex() const { return flock_->born; }

AffineTransform MemberView::pose(std::size_t slot) const {
    const AffineTransform now = flock_->poseIn(flock_->now, slot);
    if (blend_ == 1 || hasJumped(slot)) return now;
    const AffineTransform before = flock_->poseIn(flock_->before, slot);
    const Vec3 front = unitOr(glm::mix(before.z, now.z, blend_), now.z);
    const Vec3 up = across(glm::mix(before.y, now.y, blend_), front);
    return AffineTransform::facing(glm::mix(before.origin, now.origin, blend_), front,
                                   lengthSquared(up) > 1e-6F ? glm::normalize(up) : anyPerpendicular(front));
}

glm::vec4 MemberView::rotation(std::size_t slot) const {
    const auto rotationIn = [&](const Members& members) {
        const std::optional<ReplayPlan>& replay = flock_->plan->replay;
        const glm::vec4 recorded = replay ? members[replay->column][slot].rotation : glm::vec4(0);
        return recorded != glm::vec4(0) ? recorded : quaternionOf(flock_->poseIn(members, slot));
    };
    const glm::vec4 now = rotationIn(flock_->now);
    return blend_ == 1 || hasJumped(slot) ? now : mixRotations(rotationIn(flock_->before), now, blend_);
}

Vec3 MemberView::velocity(std::size_t slot) const {
    const Vec3 now = flock_->now[Members::Velocity][slot];
    return blend_ == 1 ? now : glm::mix(flock_->before[Members::Velocity][slot], now, blend_);
}

Vec3 MemberView::drift(std::size_t slot) const {
    const std::optional<Column<Vec3>> column = flock_->plan->columns.drift;
    if (!column) return Vec3(0);
    const Vec3 now = flock_->now[*column][slot];
    return blend_ == 1 ? now : glm::mix(flock_->before[*column][slot], now, blend_);
}

float MemberView::walkerHeight(std::size_t slot) const {
    const std::optional<Gait>& gait = flock_->parameters.walking;
    return gait ? gait->heightOf(flock_->parameters.radiusOf(indexes_[slot])) : 0;
}

bool MemberView::hasJumped(std::size_t slot) const { return flock_->jumped[slot] != 0; }
float MemberView::size(std::size_t slot) const { return flock_->parameters.sizeOf(indexes_[slot]); }

float MemberView::layerScale(std::size_t slot) const {
    if (!hasLayers()) return 1;
    const Vec2 scales = simulated_->layered->scales[slot];
    return scales.x + (scales.y - scales.x) * blend_;
}

Vec3 MemberView::layerShift(std::size_t slot) const {
    if (!hasLayers() || slot >= simulated_->count()) return Vec3(0);
    const auto shiftIn = [&](Members Flock::* moment) {
        return (flock_->*moment)[Members::Position][slot] - (simulated_->*moment)[Members::Position][slot];
    };
    return hasJumped(slot) ? shiftIn(&Flock::now) : glm::mix(shiftIn(&Flock::before), shiftIn(&Flock::now), blend_);
}

bool MemberView::isHidden(std::size_t slot) const {
    const std::optional<ReplayPlan>& replay = flock_->plan->replay;
    return (hidden_ && std::ranges::count(*hidden_, int(indexes_[slot])) > 0) ||
           (hasLayers() && std::ranges::binary_search(simulated_->layered->hidden, indexes_[slot])) ||
           (replay && (flock_->now[replay->column][slot].flags & MemberRow::Hidden) != 0);
}

std::optional<Exertion> MemberView::exertion(std::size_t slot) const {
    const auto column = flock_->plan->columns.exertion;
    if (!column) return std::nullopt;
    const Exertion& now = flock_->now[*column][slot];
    if (blend_ == 1 || hasJumped(slot)) return now;
    const Exertion& before = flock_->before[*column][slot];
    const float speed = before.distance == 0 ? now.speed : glm::mix(before.speed, now.speed, blend_);
    return Exertion{now.distance - std::max(now.distance - before.distance, 0.F) * (1 - blend_), speed,
                    glm::mix(before.effort, now.effort, blend_), glm::mix(before.rest, now.rest, blend_),
                    glm::mix(before.bend, now.bend, blend_)};
}

bool MemberView::swims() const { return flock_->plan->swims(); }

std::optional<Footwork> MemberView::footwork(std::size_t slot) const {
    const std::optional<Footsteps>& footsteps = flock_->plan->footsteps;
    return footsteps ? std::optional(footsteps->at(*flock_, slot, blend_)) : std::nullopt;
}

std::optional<MemberView::StateEntry> MemberView::state(std::size_t slot) const {
    const std::optional<MachinePlan>& machine = flock_->plan->machine;
    if (!machine) return std::nullopt;
    const StateRecord& record = flock_->now[machine->column][slot];
    StateEntry entry{record.state, machine->states[record.state].id, float(record.ticks) * world_->plan->dt};
    // An edit may since have put another transition at that position.
    const auto taken = std::ranges::lower_bound(machine->transitions, record.transition, {}, &TransitionPlan::position);
    if (record.entry == StateRecord::Entry::ByTransition && taken != machine->transitions.end() &&
        taken->position == record.transition && taken->to == record.state)
        entry.transition = record.transition;
    return entry;
}

std::string_view MemberView::stateId(std::size_t slot) const {
    if (const std::optional<ReplayPlan>& replay = flock_->plan->replay; replay && replay->take) {
        const std::vector<std::string>& ids = replay->take->track().states;
        const std::size_t number = flock_->now[replay->column][slot].state;
        return number == 0 || number > ids.size() ? std::string_view() : ids[number - 1];
    }
    const std::optional<MachinePlan>& machine = flock_->plan->machine;
    return machine ? machine->states[flock_->now[machine->column][slot].state].id : std::string_view();
}

std::vector<std::string_view> MemberView::valueNames() const {
    std::vector<std::string_view> names;
    names.reserve(flock_->plan->mind.values.size());
    for (const MindPlan::NamedColumn& value : flock_->plan->mind.values) names.push_back(value.name);
    return names;
}

std::span<const double> MemberView::values(std::string_view name) const {
    std::optional<Column<double>> column = flock_->plan->mind.find(name);
    if (!column && name == eventValueName) column = flock_->plan->mind.eventValue;
    return column ? flock_->now[*column] : std::span<const double>();
}

double MemberView::roundedValue(double value) { return toNineDecimals(value); }

std::span<const bool> MemberView::switches(EntityIndex owner, Switchable component) const {
    const std::optional<Column<bool>> column = world_->plan->switchColumn(owner, component);
    return column ? flock_->now[*column] : std::span<const bool>();
}

std::optional<Color> MemberView::color(std::size_t slot) const {
    const auto column = flock_->plan->columns.color;
    return column && flock_->now[*column][slot] ? std::optional(Color::rgb(*flock_->now[*column][slot])) : std::nullopt;
}

float MemberView::blinkSeconds(std::size_t slot) const {
    const auto column = flock_->plan->columns.blink;
    return column ? float(flock_->now[*column][slot]) * world_->plan->dt : 0;
}

std::optional<float> MemberView::clipSeconds(std::size_t slot) const {
    const auto column = flock_->plan->columns.stride;
    if (!column) return std::nullopt;
    const float now = flock_->now[*column][slot];
    return now - std::max(now - flock_->before[*column][slot], 0.F) * (1 - blend_);
}

ClipFade MemberView::clipFade(std::size_t slot) const {
    const std::optional<ClipFades>& fades = flock_->plan->clipFades;
    return fades ? fades->at(*flock_, slot, (1 - blend_) * world_->plan->dt) : ClipFade{};
}

const CacheTrack* MemberView::recordedTrack() const {
    const std::optional<ReplayPlan>& replay = flock_->plan->replay;
    return replay && replay->hasClips ? &replay->take->track() : nullptr;
}

bool MemberView::hasLayeredSteps(std::size_t slot) const {
    return hasLayers() && std::ranges::binary_search(simulated_->layered->withOwnSteps, indexes_[slot]);
}

std::array<std::array<MemberView::RecordedClip, 2>, 2> MemberView::recordedClips(std::size_t slot) const {
    const auto clipsIn = [&](const Members& members) {
        const Replayed& row = members[known(flock_->plan->replay).column][slot];
        const float second = float(row.secondWeight) / 255;
        return std::array{RecordedClip{row.clips[0], row.phase, 1 - second},
                          RecordedClip{row.clips[1], float(row.secondPhase) / 256, second}};
    };
    return {clipsIn(hasJumped(slot) ? flock_->now : flock_->before), clipsIn(flock_->now)};
}

const Item<GoalBase>* MemberView::perch(std::size_t slot) const {
    const FlockPlan& plan = *flock_->plan;
    if (!plan.columns.perch || flock_->now[*plan.columns.perch][slot].move != Perch::Move::Sit) return nullptr;
    for (const Item<GoalBase>& goal : known(world_->entity(plan.entity)->behavior).goals)
        if (std::uint32_t(keyOf(goal->id)) == flock_->now[*plan.columns.perch][slot].goal) return &goal;
    return nullptr;
}

bool MemberView::canPerch() const { return flock_->plan->columns.perch.has_value(); }

std::optional<float> MemberView::slingStretch(std::size_t slot) const {
    const auto column = flock_->plan->columns.sling;
    return column && flock_->now[*column][slot].stretch ? std::optional(*flock_->now[*column][slot].stretch)
                                                        : std::nullopt;
}

bool MemberView::isInSling(std::size_t slot) const {
    const auto column = flock_->plan->columns.sling;
    return column && flock_->now[*column][slot].flightTicks == 0;
}

NamedValueView::NamedValueView(const Frame& frame, EntityIndex entity, std::string_view name) {
    const ResolvedEntity& user = frame.entity(entity);
    if (const std::optional<PropertyLink> property = frame.scene().property(entity, name)) {
        shared_ = frame.world().parameters().valueOf(*property);
    } else if (const std::optional<MemberView> mind = user.mind ? frame.mindOf(*user.mind) : std::nullopt) {
        const std::span<const double> values = mind->values(name);
        if (user.mind == user.attachment.carrier)
            values_ = values;
        else if (!values.empty())
            shared_ = values.front();
    }
}

Frame::Frame(const World& world, const WorldState& state, float blend)
    : world_(&world), state_(&state), parameters_(&state.parameters), blend_(blend) {}

double Frame::time() const {
    return world_->tick() <= 0 ? 0 : (double(world_->tick()) - 1 + blend_) / scene().settings.tickRate;
}

double Frame::clock() const {
    const Settings& settings = scene().settings;
    return settings.loops()
               ? std::max(double(state_->tick + settings.round.leadIn) - 1 + blend_, 0.0) / settings.tickRate
               : time();
}

std::optional<Frame> Frame::nextRound() const {
    return state_->nextRound.empty() ? std::nullopt : std::optional(Frame(*world_, state_->nextRound.front(), blend_));
}

float Frame::lag() const { return (1 - blend_) * state_->plan->dt; }

std::optional<MemberView> Frame::membersOf(EntityIndex entity) const {
    const Flock* flock = state_->flockOf(entity);
    return flock ? std::optional(MemberView(*this, *flock)) : std::nullopt;
}

std::optional<MemberView> Frame::mindOf(EntityIndex entity) const {
    const Flock* flock = state_->mindOf(entity);
    return flock ? std::optional(MemberView(*this, *flock)) : std::nullopt;
}

bool Frame::hides(EntityIndex entity, std::uint32_t index) const {
    const std::optional<Spawner>& spawner = this->entity(entity)->spawner;
    const Flock* flock = state_->flockOf(entity);
    // The members of a take are in the order of their indexes.
    if (const std::optional<std::size_t> slot =
            flock && flock->plan->replay ? positionIn(flock->index, index) : std::nullopt;
        slot && (flock->now[known(flock->plan->replay).column][*slot].flags & MemberRow::Hidden) != 0)
        return true;
    return (spawner && std::ranges::count(spawner->hidden, int(index)) > 0) ||
           (flock && flock->layered && std::ranges::binary_search(flock->layered->hidden, index));
}

bool Frame::isPresent(const Attachment& attachment) const { return state_->isPresent(attachment); }
bool Frame::isOn(EntityIndex entity, Switchable component) const { return state_->isOn(entity, component); }

AffineTransform Frame::place(const Attachment& attachment) const {
    const Flock* flock = state_->flockUnder(attachment);
    if (!flock) return local(attachment);
    return (flock->count() == 0 ? flock->vacantPlace : MemberView(*this, *flock).pose(flock->leaderSlot)) *
           local(attachment);
}

AffineTransform Frame::local(const Attachment& attachment) const {
    if (!attachment.localBefore || attachment.hasJumped || blend_ == 1) return attachment.local;
    const auto blended = [&](Vec3 AffineTransform::* part) {
        return glm::mix(known(attachment.localBefore).*part, attachment.local.*part, blend_);
    };
    return {blended(&AffineTransform::x), blended(&AffineTransform::y), blended(&AffineTransform::z),
            blended(&AffineTransform::origin)};
}

AffineTransform Frame::placeOf(EntityIndex entity) const {
    return state_->aimed(entity, place(state_->entity(entity).attachment), blend_);
}

const Particles* Frame::particlesOf(EntityIndex entity) const {
    const WorldState& world = *state_;
    const std::optional<std::size_t> at = positionIn(world.plan->emitters, entity, &EmitterPlan::entity);
    return at ? &world.particles[*at] : nullptr;
}

const ClothState* Frame::clothStateOf(EntityIndex entity) const {
    const WorldState& world = *state_;
    const std::optional<std::size_t> at = positionIn(world.plan->cloths, entity);
    return at && world.isPresent(world.entity(entity).attachment) ? &world.clothStates[*at] : nullptr;
}

Vec3 Frame::vertex(const ClothState& clothState, std::size_t which) const {
    const Vec3 own = blend_ == 1 ? clothState.position[which]
                                 : glm::mix(clothState.before[which], clothState.position[which], blend_);
    const Flock* carriers = state_->flockUnder(
        entity(state_->plan->cloths[std::size_t(&clothState - state_->clothStates.data())]).attachment);
    return carriers && carriers->layered ? own + MemberView(*this, *carriers).layerShift(carriers->leaderSlot) : own;
}

}  // namespace covey
