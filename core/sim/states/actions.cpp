#include <algorithm>
#include <utility>
#include "core/schema/field.h"
#include "core/sim/states/decide.h"
#include "core/sim/surroundings.h"

namespace covey {
namespace {

/// Carries out an action of any kind.
class Actor {
public:
    Actor(Decision& decision, const ActionPlan& plan)
        : decision_(&decision),
          batch_(decision.batch),
          scene_(&decision.batch->surroundings->plan()),
          plan_(&plan),
          member_(decision.member) {}

    void operator()(const act::Send& kind) const {
        using enum act::Send::To;
        const auto& other = decision_->other;
        if (kind.event.empty() || (kind.to == Other && !other)) return;
        Message message{plan_->event, 0, batch_->position(member_), batch_->id(member_), batch_->id(member_)};
        std::string_view detail = kind.to == Self ? "self" : "radius";
        if (kind.to == Other && other) {
            message.recipient = other->id;
            detail = other->id == outsider ? std::string_view() : scene_->entity(other->id.entity).id;
        } else if (kind.to == Everyone) {
            message.radius = everywhere;
            detail = "everyone";
        } else if (kind.to == Radius) {
            message.radius = kind.radius;
        }
        batch_->report(member_, kind.event, detail);
        if (kind.to != Radius || kind.radius > 0) batch_->outcome->messages.push_back(message);
    }

    void operator()(const act::Burst& kind) const {
        if (const EmitterPlan* emitter = plan_->entity ? scene_->emitterOf(*plan_->entity) : nullptr)
            batch_->outcome->bursts.push_back({std::size_t(emitter - scene_->emitters.data()), slot(), kind.count});
    }

    void operator()(const act::PlayNote& kind) const {
        if (plan_->entity) batch_->report(member_, "note", scene_->entity(*plan_->entity).id).note = &kind;
    }

    void operator()(const act::Push& kind) const {
        if (!plan_->column) return;
        const Vec3 position = batch_->position(member_);
        Vec3 source = decision_->other.value_or(Other{{}, position}).position;
        if (plan_->roster)
            source = batch_->surroundings->nearest(*plan_->roster, position, batch_->id(member_))
                         .value_or(Sighting{position})
                         .position;
        const Vec3 away = unitOr((position - source) * batch_->plan->agent.freeAxes(), -batch_->heading(member_));
        const auto ticks = float(std::max<std::int64_t>(scene_->ticksIn(kind.seconds), 1));
        if (batch_->memory(*plan_->column, member_) == 0)
            batch_->memory(*plan_->column + 2, member_) = glm::length(batch_->velocity(member_));
        batch_->memory(*plan_->column, member_) = ticks;
        batch_->memory(*plan_->column + 1, member_) = kind.spin * batch_->dt;
        decision_->throws->push_back({member_, away * (kind.distance / (ticks * batch_->dt))});
        batch_->report(member_, "push");
    }

    void operator()(const act::SetColor& kind) const {
        const auto byte = [](float share) { return std::round(share * 255); };
        set((byte(kind.color.r) * 256 + byte(kind.color.g)) * 256 + byte(kind.color.b));
    }

    void operator()(const act::AddToCounter& kind) const {
        if (plan_->column)
            set(std::clamp(batch_->memory(*plan_->column, member_) + kind.value, float(-largestNumber),
                           float(largestNumber)));
    }

    void operator()(const act::Spawn& /*kind*/) const {
        if (const auto flock = plan_->entity ? scene_->flockOf[*plan_->entity] : std::nullopt)
            batch_->outcome->births.push_back({*flock, slot()});
    }

    void operator()(const act::Switch& kind) const { set(kind.on ? 1 : 0); }
    void operator()(const act::SetCounter& kind) const { set(kind.value); }
    void operator()(const act::RestoreColor& /*kind*/) const { set(MachinePlan::ownColor); }
    void operator()(const act::Blink& kind) const { set(float(scene_->ticksIn(kind.seconds))); }
    void operator()(const act::Despawn& /*kind*/) const { leave(nullptr); }
    void operator()(const act::Respawn& kind) const { leave(&kind); }

private:
    std::size_t slot() const { return batch_->first + member_; }

    void set(float value) const {
        if (plan_->column) batch_->memory(*plan_->column, member_) = value;
    }

    void leave(const act::Respawn* respawn) const {
        if (std::exchange(decision_->isLeaving, true)) return;
        batch_->outcome->leavings.push_back({slot(), respawn});
        batch_->report(member_, "despawn");
    }

    Decision* decision_;
    const Batch* batch_;
    const Plan* scene_;
    const ActionPlan* plan_;
    std::size_t member_;
};

}  // namespace

void Decision::carryOut(const ActionPlan& action) { std::visit(Actor(*this, action), *action.written); }

}  // namespace covey
