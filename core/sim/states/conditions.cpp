#include <algorithm>
#include <functional>
#include "core/sim/states/decide.h"
#include "core/sim/surroundings.h"

namespace covey {
namespace {

/// Says whether a condition of any kind holds.
class Judge {
public:
    Judge(const Decision& decision, const ConditionPlan& plan)
        : batch_(decision.batch),
          around_(decision.batch->surroundings),
          machine_(decision.machine),
          plan_(&plan),
          member_(decision.member),
          position_(batch_->position(member_)) {}

    std::optional<Other> other;

    bool operator()(const when::CloserThan& kind) { return found(position_, kind.distance, anyone); }

    bool operator()(const when::FartherThan& kind) {
        return !found(position_, everywhere, anyone) ||
               lengthSquared(other.value_or(Other{}).position - position_) > kind.distance * kind.distance;
    }

    bool operator()(const when::InView& kind) {
        return found(position_, kind.distance, [&](const Sighting& seen) {
            return glm::dot(seen.position - position_, batch_->heading(member_)) >=
                       plan_->threshold * glm::distance(seen.position, position_) &&
                   !around_->solids().hides(position_, seen.position, batch_->plan->entity, seen.id.entity);
        });
    }

    bool operator()(const when::Touching& kind) {
        const float touch = plan_->column ? batch_->memory(*plan_->column, member_) : FlockPlan::noTouch;
        const float radius = batch_->plan->agent.radius * batch_->plan->sizeOf(batch_->index(member_));
        // The column holds only the hardest contact.
        if (touch != FlockPlan::noTouch &&
            (kind.target.empty() || std::ranges::binary_search(plan_->entities, EntityIndex(touch)) ||
             around_->solids().touches(plan_->entities, position_, radius, batch_->plan->agent.freeAxes())))
            return true;
        return found(position_, plan_->threshold, [&](const Sighting& seen) {
            return glm::distance(seen.position, position_) < radius + around_->radiusOf(seen);
        });
    }

    bool operator()(const when::TargetState& kind) {
        return found(position_, everywhere, anyone) && !kind.state.empty() && around_->stateOf(seen_) == kind.state;
    }

    bool operator()(const when::Inside& /*kind*/) {
        if (!plan_->volume) return false;
        const std::optional<Solid>& volume = around_->solids().volume(*plan_->volume);
        if (!volume) return false;
        if (!plan_->roster) return volume->contains(position_);
        const Solid& solid = *volume;
        return found(solid.center(), glm::distance(solid.bounds().high, solid.center()),
                     [&](const Sighting& seen) { return solid.contains(seen.position); });
    }

    bool operator()(const when::TimeInState& /*kind*/) const {
        return batch_->memory(machine_->ageColumn, member_) >= plan_->threshold;
    }
    bool operator()(const when::Chance& /*kind*/) const {
        return plan_->random.of(batch_->index(member_)).of(batch_->tick).unit() < plan_->threshold;
    }
    bool operator()(const when::FasterThan& kind) const { return glm::length(batch_->velocity(member_)) > kind.speed; }
    bool operator()(const when::SlowerThan& kind) const { return glm::length(batch_->velocity(member_)) < kind.speed; }

    bool operator()(const when::Event& /*kind*/) {
        const Message* message = around_->mailbox().find(plan_->event, batch_->id(member_), position_);
        if (message) other = {message->sender, message->position};
        return message != nullptr;
    }

    bool operator()(const when::Input& kind) const {
        const auto isIn = [&](const std::vector<std::string>& buttons) {
            return std::ranges::find(buttons, kind.button) != buttons.end();
        };
        return std::ranges::any_of(plan_->entities, [&](EntityIndex driven) {
            const Flock& flock = *around_->world().flockOf(driven);
            return isIn(flock.pressed) || (kind.is == when::Input::Moment::Held && isIn(flock.control.buttons));
        });
    }

    bool operator()(const when::Counter& kind) const {
        if (!plan_->column) return false;
        const float count = batch_->memory(*plan_->column, member_);
        using enum when::Counter::Comparison;
        if (count == kind.value) return kind.is != Below && kind.is != Above;
        return count < kind.value ? kind.is == Below || kind.is == AtMost : kind.is == Above || kind.is == AtLeast;
    }

private:
    static bool anyone(const Sighting& /*seen*/) { return true; }

    template <class Accepts>
    bool found(Vec3 near, float distance, const Accepts& accepts) {
        const std::optional<Sighting> seen =
            plan_->roster ? around_->nearest(*plan_->roster, near, batch_->id(member_), distance, accepts)
                          : std::nullopt;
        if (!seen) return false;
        seen_ = *seen;
        other = {seen->id, seen->position};
        return true;
    }

    const Batch* batch_;
    const Surroundings* around_;
    const MachinePlan* machine_;
    const ConditionPlan* plan_;
    std::size_t member_;
    Vec3 position_;
    Sighting seen_;
};

}  // namespace

bool Decision::holds(const ConditionPlan& condition) {
    Judge judge(*this, condition);
    if (std::visit(std::ref(judge), *condition.written) == condition.isNegated) return false;
    if (!other) other = judge.other;
    return true;
}

}  // namespace covey
