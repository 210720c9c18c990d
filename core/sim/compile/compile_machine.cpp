#include <fmt/format.h>
#include <algorithm>
#include "core/base/hash.h"
#include "core/schema/field.h"
#include "core/sim/compile/linker.h"

namespace covey {
namespace {

std::uint64_t eventKey(const std::string& name) { return Hash().addText(name).value(); }

float largestRadius(const Agent& agent) { return agent.radius * (1 + agent.sizeVariation); }

bool hasButton(const ResolvedEntity& entity, const std::string& button) {
    const std::optional<Controller>& controller = entity->controller;
    return controller && std::ranges::find(controller->buttons, button, &Button::id) != controller->buttons.end();
}

class MachineCompiler {
public:
    MachineCompiler(Linker& linker, FlockPlan& flock, const StateMachine& written)
        : linker_(&linker),
          plan_(&linker.plan()),
          entity_(&linker.entityOf(flock)),
          flock_(&flock),
          written_(&written) {}

    MachinePlan run() {
        machine_.stateColumn = Linker::remember(*flock_, "state", 0);
        machine_.ageColumn = Linker::remember(*flock_, "age", MachinePlan::newborn);
        machine_.causeColumn = Linker::remember(*flock_, "cause", -1);
        for (const State& state : written_->states)
            machine_.states.push_back({state.id, actions(state.onEnter), actions(state.onExit)});
        for (const Transition& transition : written_->transitions) addTransition(transition);
        return std::move(machine_);
    }

private:
    void addTransition(const Transition& transition) {
        const std::optional<std::size_t> to = written_->find(transition.to);
        if (!to || transition.hasUnknownCondition) return;
        const std::size_t position = machine_.transitions.size();
        std::vector<ConditionPlan>& conditions =
            machine_.transitions
                .emplace_back(TransitionPlan{*to, std::size_t(&transition - written_->transitions.data())})
                .conditions;
        for (const Condition& written : transition.when) {
            ConditionPlan& condition = conditions.emplace_back(ConditionPlan{&written});
            condition.random =
                Random(plan_->scene->seedOf(*entity_), entity_->id, "chance").of(position).of(conditions.size());
            std::visit(
                [&](const auto& kind) {
                    condition.isNegated = kind.isNegated;
                    link(kind, condition);
                },
                written);
        }
        for (StatePlan& state : machine_.states)
            if (transition.from == anyState ? state.id != transition.to : state.id == transition.from)
                state.transitions.push_back(position);
    }

    std::vector<ActionPlan> actions(const std::vector<Action>& written) {
        std::vector<ActionPlan> plans;
        for (const Action& action : written)
            std::visit([&](const auto& kind) { this->link(kind, plans.emplace_back(ActionPlan{&action})); }, action);
        return plans;
    }

    std::optional<std::size_t> rosterOf(const std::string& target) {
        return target.empty() ? std::nullopt : std::optional(linker_->target(*flock_, target));
    }

    std::optional<EntityIndex> namedOrOwn(const std::string& id) const {
        return id.empty() ? flock_->entity : plan_->scene->lookUp(*entity_, id);
    }

    std::optional<std::size_t> counterColumn(const std::string& id) {
        const auto counter = std::ranges::find(written_->counters, id, &Counter::id);
        if (counter == written_->counters.end()) return std::nullopt;
        return Linker::remember(*flock_, "counter " + id, counter->start);
    }

    static void link(const when::AboutSpeed& /*kind*/, ConditionPlan& /*plan*/) {}
    void link(const when::AboutTarget& kind, ConditionPlan& plan) { plan.roster = rosterOf(kind.target); }
    void link(const when::TimeInState& kind, ConditionPlan& plan) const {
        plan.threshold = float(plan_->ticksIn(kind.seconds));
    }
    void link(const when::Chance& kind, ConditionPlan& plan) const { plan.threshold = kind.perSecond * plan_->dt; }
    static void link(const when::Event& kind, ConditionPlan& plan) {
        plan.event = kind.event.empty() ? 0 : eventKey(kind.event);
    }
    void link(const when::Counter& kind, ConditionPlan& plan) { plan.column = counterColumn(kind.counter); }

    void link(const when::InView& kind, ConditionPlan& plan) {
        plan.roster = rosterOf(kind.target);
        plan.threshold = kind.viewAngle < 360 ? sinCosDegrees(kind.viewAngle / 2).cos : -2;
    }

    void link(const when::Inside& kind, ConditionPlan& plan) {
        plan.roster = rosterOf(kind.target);
        if (const std::optional<EntityIndex> owner = plan_->scene->lookUp(*entity_, kind.volume))
            plan.volume = std::size_t(std::ranges::lower_bound(plan_->volumes, *owner) - plan_->volumes.begin());
    }

    void link(const when::Touching& kind, ConditionPlan& plan) {
        plan.column = flock_->touchColumn;
        if (kind.target.empty()) return;
        plan.entities = plan_->scene->named(*entity_, kind.target);
        plan.roster = linker_->agents(*flock_, {&kind.target, 1});
        for (const EntityIndex named : plan.entities)
            if (const auto other = plan_->flockOf[named])
                plan.threshold =
                    std::max(plan.threshold, largestRadius(flock_->agent) + largestRadius(plan_->flocks[*other].agent));
    }

    void link(const when::Input& kind, ConditionPlan& plan) const {
        if (hasButton(*entity_, kind.button)) {
            plan.entities = {flock_->entity};
            return;
        }
        for (const FlockPlan& other : plan_->flocks)
            if (hasButton(plan_->entity(other.entity), kind.button)) plan.entities.push_back(other.entity);
    }

    static void link(const act::Despawn& /*kind*/, ActionPlan& /*plan*/) {}
    void link(const act::Respawn& /*kind*/, ActionPlan& /*plan*/) {
        if (!entity_->isSpawned) return;
        flock_->homeColumn = Linker::remember(*flock_, "home x", 0);
        Linker::remember(*flock_, "home y", 0);
        Linker::remember(*flock_, "home z", 0);
    }
    static void link(const act::Send& kind, ActionPlan& plan) { plan.event = eventKey(kind.event); }
    void link(const act::Burst& kind, ActionPlan& plan) const { plan.entity = namedOrOwn(kind.emitter); }
    void link(const act::PlayNote& kind, ActionPlan& plan) const { plan.entity = namedOrOwn(kind.sound); }
    void link(const act::Spawn& kind, ActionPlan& plan) const { plan.entity = plan_->scene->find(kind.source); }
    void link(const act::CounterChange& kind, ActionPlan& plan) { plan.column = counterColumn(kind.counter); }
    void link(const act::SetColor& /*kind*/, ActionPlan& plan) { link(act::RestoreColor{}, plan); }
    void link(const act::Blink& /*kind*/, ActionPlan& plan) {
        plan.column = machine_.blinkColumn = Linker::remember(*flock_, "blink", 0);
    }

    void link(const act::RestoreColor& /*kind*/, ActionPlan& plan) {
        plan.column = machine_.colorColumn = Linker::remember(*flock_, "color", MachinePlan::ownColor);
    }

    void link(const act::Push& kind, ActionPlan& plan) {
        plan.roster = rosterOf(kind.target);
        plan.column = machine_.thrownColumn = Linker::remember(*flock_, "thrown", 0);
        Linker::remember(*flock_, "spin", 0);
        Linker::remember(*flock_, "speed before the throw", 0);
    }

    void link(const act::Switch& kind, ActionPlan& plan) {
        const std::optional<EntityIndex> owner = namedOrOwn(kind.entity);
        if (!owner || plan_->entity(*owner).mount.carrier != flock_->entity) return;
        const std::size_t column =
            Linker::remember(*flock_, fmt::format("switch {} {}", plan_->entity(*owner).id, int(kind.component)), 1);
        plan.column = plan_->switches[{*owner, kind.component}] = column;
    }

    Linker* linker_;
    Plan* plan_;
    const ResolvedEntity* entity_;
    FlockPlan* flock_;
    const StateMachine* written_;
    MachinePlan machine_;
};

}  // namespace

void compileMachine(Linker& linker, FlockPlan& flock, const StateMachine& machine) {
    flock.machine = MachineCompiler(linker, flock, machine).run();
}

}  // namespace covey
