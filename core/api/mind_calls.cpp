// The calls that read and set what members know: their counters, facts and states.

#include <cmath>

#include <fmt/format.h>

#include "core/api/lists.h"
#include "core/schema/spelling.h"
#include "core/sim/slot_finder.h"

using namespace covey;

namespace {

/// Nothing if it has no mind, or is a template that has yet to be spawned.
std::optional<MemberView> mindNamed(const HostedRun& run, const char* entity) {
    const std::optional<EntityIndex> index = run.find(required(entity, "entity"));
    return index ? Frame(run.world()).mindOf(*index) : std::nullopt;
}

/// By slot.
std::span<const double> valuesNamed(const std::optional<MemberView>& mind, const char* entity, const char* name) {
    const std::vector<std::string_view> known = mind ? mind->valueNames() : std::vector<std::string_view>();
    if (!mind || std::ranges::count(known, required(name, "name")) == 0)
        throw CallError(COVEY_ERROR_NOT_FOUND, fmt::format(R"("{}" has no counter or fact "{}"{})", entity,
                                                           required(name, "name"), suggestion(name, known)));
    return mind->values(name);
}

std::size_t slotOfMember(const std::optional<MemberView>& mind, const char* entity, std::uint32_t index) {
    const std::optional<std::size_t> slot = mind ? mind->slotOf(index) : std::nullopt;
    if (!slot) throw CallError(COVEY_ERROR_NOT_FOUND, fmt::format("\"{}\" has no living member {}", entity, index));
    return *slot;
}

}  // namespace

covey_status covey_read_names(covey_world* world, const char* entity, covey_name* items, size_t size, size_t capacity,
                              size_t* count) {
    return reading(world, [&](const HostedRun& run) {
        const ListOut out(items, size, capacity, count);
        std::vector<covey_name> names;
        if (const std::optional<MemberView> mind = mindNamed(run, entity)) {
            static const StateMachine none;
            const std::optional<StateMachine>& own = run.world().scene().entities[mind->entity()]->stateMachine;
            const StateMachine& machine = own ? *own : none;
            for (const std::string_view name : mind->valueNames())
                names.push_back(
                    {world->keep(name), names.size() < machine.counters.size() ? COVEY_NAME_COUNTER : COVEY_NAME_FACT});
            for (const State& state : machine.states) names.push_back({world->keep(state.id), COVEY_NAME_STATE});
        }
        out.fill(names.size(), [&](std::size_t at) { return names[at]; });
    });
}

covey_status covey_read_values(covey_world* world, const char* entity, const char* name, double* items, size_t capacity,
                               size_t* count) {
    return reading(world, [&](const HostedRun& run) {
        const ListOut out(items, sizeof(double), capacity, count);
        const std::optional<MemberView> mind = mindNamed(run, entity);
        const std::span<const double> values =
            run.find(entity) ? valuesNamed(mind, entity, name) : std::span<const double>();
        const std::vector<std::uint32_t> slots =
            mind ? SlotFinder(mind->indexes()).inOrder() : std::vector<std::uint32_t>();
        out.fill(slots.size(), [&](std::size_t at) { return MemberView::roundedValue(values[slots[at]]); });
    });
}

covey_status covey_get_value(covey_world* world, const char* entity, uint32_t index, const char* name, double* value) {
    return reading(world, [&](const HostedRun& run) {
        const std::optional<MemberView> mind = mindNamed(run, entity);
        const std::size_t slot = slotOfMember(mind, entity, index);
        const double found = valuesNamed(mind, entity, name)[slot];
        *required(value, "value") = MemberView::roundedValue(found);
    });
}

covey_status covey_get_state(covey_world* world, const char* entity, uint32_t index, const char** state,
                             float* seconds) {
    return reading(world, [&](const HostedRun& run) {
        const std::optional<MemberView> mind = mindNamed(run, entity);
        const std::size_t slot = slotOfMember(mind, entity, index);
        const auto entry = (mind ? mind->state(slot) : std::nullopt).value_or(MemberView::StateEntry{});
        *required(state, "state") = world->keep(entry.id);
        if (seconds) *seconds = entry.seconds;
    });
}

covey_status covey_set_value(covey_world* world, const char* entity, uint32_t index, const char* name, double value) {
    return changing(world, [&](HostedRun& run) {
        run.apply(command::SetValue{required(entity, "entity"), index, required(name, "name"),
                                    numberArgument(value, "value")});
    });
}

covey_status covey_release_fact(covey_world* world, const char* entity, uint32_t index, const char* name) {
    return changing(world, [&](HostedRun& run) {
        run.apply(command::SetValue{required(entity, "entity"), index, required(name, "name"), std::nullopt});
    });
}

covey_status covey_set_state(covey_world* world, const char* entity, uint32_t index, const char* state) {
    return changing(world, [&](HostedRun& run) {
        run.apply(command::SetState{required(entity, "entity"), index, required(state, "state")});
    });
}
