// The calls that change a world between ticks.

#include <cmath>
#include <span>

#include <fmt/format.h>

#include "core/api/boundary.h"
#include "core/schema/json/json_reader.h"
#include "core/schema/spelling.h"
#include "core/sim/frame.h"

using namespace covey;

namespace {

/// A replay passes over a button that an edit has removed, but a game has made a mistake.
void checkButtons(const HostedRun& run, const command::SetControl& input) {
    const std::optional<EntityIndex> entity = run.find(input.entity);
    if (!entity) return;
    const Components& has = *run.world().scene().entities[*entity].components;
    if (!has.controller || !has.hasMembers()) return;
    std::vector<std::string_view> known;
    for (const Button& button : has.controller->buttons) known.emplace_back(button.id);
    for (const std::string& button : input.control.buttons)
        if (std::ranges::count(known, button) == 0)
            throw CallError(COVEY_ERROR_NOT_FOUND, fmt::format(R"(the controller of "{}" has no button "{}"{})",
                                                               input.entity, button, suggestion(button, known)));
}

}  // namespace

covey_status covey_set_input(covey_world* world, const char* entity, const float* move, const float* pointer,
                             const char* const* buttons, size_t count) {
    return changing(world, [&](HostedRun& run) {
        Control control{optionalVector(move, "move").value_or(Vec3(0)), optionalVector(pointer, "pointer")};
        if (count > 0)
            for (const char* button : std::span(required(buttons, "buttons"), count))
                control.buttons.emplace_back(required(button, "buttons"));
        command::SetControl input{required(entity, "entity"), std::move(control)};
        checkButtons(run, input);
        run.apply(std::move(input));
    });
}

covey_status covey_set_field(covey_world* world, const char* path, const char* json) {
    return changing(world, [&](HostedRun& run) {
        required(path, "path");
        const Result<Json> read = readJson(required(json, "json"));
        if (!read) throw CallError(COVEY_ERROR_ARGUMENT, fmt::format("{}: {}", path, read.problems().front().text()));
        run.apply(command::SetField{path, read->value, run.folder()});
    });
}

covey_status covey_set_number(covey_world* world, const char* path, double value) {
    return changing(world, [&](HostedRun& run) {
        if (!std::isfinite(value))
            throw CallError(COVEY_ERROR_ARGUMENT, fmt::format("value: expected a finite number, but found {}", value));
        run.apply(command::SetField{required(path, "path"), value});
    });
}

covey_status covey_move_entity(covey_world* world, const char* entity, const float* position, const float* rotation) {
    return changing(world, [&](HostedRun& run) {
        run.apply(command::MoveEntity{required(entity, "entity"), vectorArgument(position, "position"),
                                      optionalVector(rotation, "rotation")});
    });
}

covey_status covey_move_member(covey_world* world, const char* entity, uint32_t index, const float* position,
                               const float* velocity) {
    return changing(world, [&](HostedRun& run) {
        run.apply(command::MoveMember{required(entity, "entity"), index, vectorArgument(position, "position"),
                                      optionalVector(velocity, "velocity")});
    });
}

covey_status covey_spawn(covey_world* world, const char* entity, const float* position, const float* rotation,
                         uint32_t* first) {
    return changing(world, [&](HostedRun& run) {
        const AffineTransform place = AffineTransform::from(
            vectorArgument(position, "position"), optionalVector(rotation, "rotation").value_or(Vec3(0)), Vec3(1));
        const std::optional<EntityIndex> running = run.find(required(entity, "entity"));
        const std::optional<MemberView> members = running ? Frame(run.world()).membersOf(*running) : std::nullopt;
        const std::uint32_t index = members ? members->nextIndex() : 0;
        run.apply(command::Spawn{entity, place});
        if (first) *first = index;
    });
}

covey_status covey_despawn(covey_world* world, const char* entity, uint32_t index) {
    return changing(world, [&](HostedRun& run) { run.apply(command::Despawn{required(entity, "entity"), index}); });
}

covey_status covey_send_event(covey_world* world, const char* name, const char* entity, uint32_t index,
                              const float* origin) {
    return changing(world, [&](HostedRun& run) {
        run.apply(
            command::Send{required(name, "name"), required(entity, "entity"), index, optionalVector(origin, "origin")});
    });
}

covey_status covey_broadcast_event(covey_world* world, const char* name, const float* origin, float radius) {
    return changing(world, [&](HostedRun& run) {
        if (std::isnan(radius) || radius <= 0)
            throw CallError(COVEY_ERROR_ARGUMENT, fmt::format("radius: expected more than 0, but found {}", radius));
        run.apply(command::Broadcast{required(name, "name"), vectorArgument(origin, "origin"), radius});
    });
}
