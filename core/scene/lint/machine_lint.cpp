#include "core/scene/lint/machine_lint.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/scene/resolve/resolved_scene.h"
#include "core/schema/fields/field.h"
#include "core/schema/problem_limit.h"

namespace covey {
namespace {

using EventNames = std::set<std::string>;

std::set<std::string, std::less<>> reachableStates(const StateMachine& machine) {
    std::multimap<std::string_view, std::string_view> leadsTo;
    for (const Transition& transition : machine.transitions)
        for (const std::string& from : transition.from.names) leadsTo.emplace(from, transition.to);
    std::vector<std::string> groups;
    for (const State& state : machine.states)
        for (const std::string& group : state.groups) groups.push_back('#' + group);
    auto group = groups.begin();
    for (const State& state : machine.states)
        for (std::size_t left = state.groups.size(); left > 0; --left) leadsTo.emplace(state.id, *group++);

    std::set<std::string, std::less<>> reached;
    std::vector<std::string_view> open{anyState, machine.states.front().id};
    while (!open.empty()) {
        const std::string_view state = open.back();
        open.pop_back();
        if (state.empty() || !reached.emplace(state).second) continue;
        for (auto [at, end] = leadsTo.equal_range(state); at != end; ++at) open.push_back(at->second);
    }
    return reached;
}

bool has(const ResolvedEntity& entity, std::string_view component) {
    return (*entity.written)[component].isObject() ||
           (component == Appearance::descriptor().key && entity->hasMembers());
}

class MachineLinter {
public:
    MachineLinter(const ResolvedScene& scene, const ResolvedEntity& entity, Problems& problems)
        : scene_(&scene), entity_(&entity), problems_(&problems) {}

    void run(const StateMachine& machine, const EventNames& sent) {
        const std::set<std::string, std::less<>> reached = reachableStates(machine);
        for (const State& state : machine.states) {
            if (!reached.contains(state.id))
                warn("states." + state.id, "no transition leads here from the first state; add one");
            checkActions(state.onEnter, fmt::format("states.{}.onEnter", state.id));
            checkActions(state.onExit, fmt::format("states.{}.onExit", state.id));
        }
        for (std::size_t transition = 0; transition < machine.transitions.size(); ++transition) {
            const std::string& id = machine.transitions[transition].id;
            const std::vector<Item<ConditionBase>>& conditions = machine.transitions[transition].when;
            for (std::size_t at = 0; at < conditions.size(); ++at) {
                const std::string heard = conditions[at].textOf(TextKind::Event);
                if (!heard.empty() && !sent.contains(heard))
                    warn(fmt::format("transitions.{}.when.{}.event", id.empty() ? std::to_string(transition) : id, at),
                         fmt::format("nobody sends the event \"{}\"; add an action that does, or list it in the "
                                     "settings' events if a game sends it",
                                     heard));
            }
        }
    }

private:
    void checkActions(const std::vector<Item<ActionBase>>& actions, const std::string& path) {
        for (std::size_t at = 0; at < actions.size(); ++at) {
            const Item<ActionBase>& action = actions[at];
            // An action that names no emitter or sound means the entity's own.
            for (const TextKind kind : {TextKind::Emitter, TextKind::Sound})
                if (const Field* field = action.fieldOf(kind);
                    field && action.textOf(kind).empty() && !has(*entity_, componentNeededBy(kind)))
                    warn(fmt::format("{}.{}.{}", path, at, field->key),
                         fmt::format("this entity has no {}; add one, or name another's", componentNeededBy(kind)));
            if (action.descriptor().key == "moveTo" &&
                ((*entity_)->hasMembers() || entity_->hasKeysFor("transform.position")))
                warn(fmt::format("{}.{}", path, at), "this cannot move an agent, or what has keys on its position");
            if (action.descriptor().key == "push" && !(*entity_)->hasMembers())
                warn(fmt::format("{}.{}", path, at), "this has no effect without an agent; add one");
            if (action.descriptor().key != "switch") continue;
            const std::optional<EntityIndex> named = scene_->lookUp(*entity_, action["entity"].text());
            const ResolvedEntity& owner = named ? scene_->entities[*named] : *entity_;
            if (owner.switcher() != entity_->mind && entity_->attachment.carrier && !(*entity_)->hasMembers())
                warn(fmt::format("{}.{}.entity", path, at),
                     "what rides on an agent is switched by that agent's states; move this action there");
            else if (owner.switcher() != entity_->mind)
                warn(fmt::format("{}.{}.entity", path, at),
                     "it can switch only itself and what rides on it; send this one an event instead");
            else if (!has(owner, action["component"].text()))
                warn(fmt::format("{}.{}.component", path, at),
                     fmt::format("\"{}\" has no such component; add one", owner.sourceId()));
        }
    }

    void warn(std::string_view field, std::string message) {
        addIfRoom(*problems_, {fmt::format("{}.stateMachine.{}", entity_->sourceId(), field), std::move(message),
                               Severity::Warning});
    }

    const ResolvedScene* scene_;
    const ResolvedEntity* entity_;
    Problems* problems_;
};

}  // namespace

std::set<std::string> sentEvents(const ResolvedScene& scene) {
    EventNames names(goalEvents.begin(), goalEvents.end());
    names.insert(scene.settings.events.begin(), scene.settings.events.end());
    for (const ResolvedEntity& entity : scene.entities) {
        const std::optional<StateMachine>& machine = entity->stateMachine;
        if (!machine) continue;
        for (const State& state : machine->states)
            for (const std::vector<Item<ActionBase>>* actions : {&state.onEnter, &state.onExit})
                for (const Item<ActionBase>& action : *actions) names.insert(action.textOf(TextKind::Event));
    }
    return names;
}

void adviseOnMachines(const ResolvedScene& scene, Problems& problems) {
    const EventNames sent = sentEvents(scene);
    for (const ResolvedEntity& entity : scene.entities)
        if (const std::optional<StateMachine>& machine = entity->stateMachine; machine && !machine->states.empty())
            MachineLinter(scene, entity, problems).run(*machine, sent);
}

}  // namespace covey
