#include "core/sim/frame.h"

#include "core/sim/world/world_state.h"

namespace covey {

MemberView::MemberView(const Frame& frame, const Flock& flock)
    : world_(&frame.world().state()), flock_(&flock), indexes_(flock.index), blend_(frame.blend()) {}

EntityIndex MemberView::entity() const { return flock_->plan->entity; }

std::optional<std::size_t> MemberView::slotOf(std::uint32_t index) const {
    const auto found = std::ranges::find(indexes_, index);
    return found == indexes_.end() ? std::nullopt : std::optional(std::size_t(found - indexes_.begin()));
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

Vec3 MemberView::velocity(std::size_t slot) const {
    const Vec3 now = flock_->now[Members::Velocity][slot];
    return blend_ == 1 ? now : glm::mix(flock_->before[Members::Velocity][slot], now, blend_);
}

bool MemberView::hasJumped(std::size_t slot) const { return flock_->jumped[slot] != 0; }
float MemberView::size(std::size_t slot) const { return flock_->parameters.sizeOf(indexes_[slot]); }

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

const Item<GoalBase>* MemberView::perch(std::size_t slot) const {
    const FlockPlan& plan = *flock_->plan;
    if (!plan.columns.perch || flock_->now[*plan.columns.perch][slot].move != Perch::Move::Sit) return nullptr;
    const auto goal = std::ranges::find(plan.goals, flock_->now[*plan.columns.perch][slot].goal, &GoalPlan::key);
    return goal == plan.goals.end() || !goal->item
               ? nullptr
               : &known(world_->entity(plan.entity)->behavior).goals[known(goal->item)];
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

double Frame::time() const {
    return world_->tick() <= 0 ? 0 : (double(world_->tick()) - 1 + blend_) / scene().settings.tickRate;
}

float Frame::lag() const { return (1 - blend_) * world_->state().plan->dt; }

std::optional<MemberView> Frame::membersOf(EntityIndex entity) const {
    const Flock* flock = world_->state().flockOf(entity);
    return flock ? std::optional(MemberView(*this, *flock)) : std::nullopt;
}

std::optional<MemberView> Frame::mindOf(EntityIndex entity) const {
    const Flock* flock = world_->state().mindOf(entity);
    return flock ? std::optional(MemberView(*this, *flock)) : std::nullopt;
}

bool Frame::isPresent(const Attachment& attachment) const { return world_->state().isPresent(attachment); }
bool Frame::isOn(EntityIndex entity, Switchable component) const { return world_->state().isOn(entity, component); }

AffineTransform Frame::place(const Attachment& attachment) const {
    const Flock* flock = world_->state().flockUnder(attachment);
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
    const WorldState& world = world_->state();
    AffineTransform eye = place(world.entity(entity).attachment);
    const std::optional<std::size_t> at = positionIn(world.plan->cameras, entity, &CameraPlan::entity);
    if (!at) return eye;
    const CameraPlan& camera = world.plan->cameras[*at];
    const CameraRig& rig = world.cameras[*at];
    if (!camera.followed.empty())
        eye.origin += glm::mix(rig.before.followed, rig.now.followed, blend_) - camera.followedStart;
    if (camera.watched.empty()) return eye;
    const Vec3 back = unitOr(eye.origin - glm::mix(rig.before.watched, rig.now.watched, blend_), modelFront);
    return AffineTransform::facing(eye.origin, back, unitOr(across(worldUp, back), -modelFront));
}

const Particles* Frame::particlesOf(EntityIndex entity) const {
    const WorldState& world = world_->state();
    const std::optional<std::size_t> at = positionIn(world.plan->emitters, entity, &EmitterPlan::entity);
    return at ? &world.particles[*at] : nullptr;
}

const ClothState* Frame::clothStateOf(EntityIndex entity) const {
    const WorldState& world = world_->state();
    const std::optional<std::size_t> at = positionIn(world.plan->cloths, entity);
    return at && world.isPresent(world.entity(entity).attachment) ? &world.clothStates[*at] : nullptr;
}

Vec3 Frame::vertex(const ClothState& clothState, std::size_t which) const {
    return blend_ == 1 ? clothState.position[which]
                       : glm::mix(clothState.before[which], clothState.position[which], blend_);
}

}  // namespace covey
