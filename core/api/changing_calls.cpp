// The calls that change a world between ticks.

#include <fmt/format.h>

#include <cmath>
#include <span>
#include "core/api/boundary.h"
#include "core/schema/json_reader.h"

using namespace covey;

covey_status covey_set_input(covey_world* world, const char* entity, const float* move, const float* pointer,
                             const char* const* buttons, size_t count) {
    return changing(world, [&](HostedRun& run) {
        Control control{optionalVector(move, "move").value_or(Vec3(0)), optionalVector(pointer, "pointer")};
        if (count > 0)
            for (const char* button : std::span(required(buttons, "buttons"), count))
                control.buttons.emplace_back(required(button, "buttons"));
        run.setControl(required(entity, "entity"), std::move(control));
    });
}

covey_status covey_set_field(covey_world* world, const char* path, const char* json) {
    return changing(world, [&](HostedRun& run) {
        required(path, "path");
        const Result<Json> read = readJson(required(json, "json"));
        if (!read) throw Refusal(COVEY_ERROR_ARGUMENT, fmt::format("{}: {}", path, read.problems().front().text()));
        run.setField(path, read->value);
    });
}

covey_status covey_set_number(covey_world* world, const char* path, double value) {
    return changing(world, [&](HostedRun& run) {
        if (!std::isfinite(value))
            throw Refusal(COVEY_ERROR_ARGUMENT, fmt::format("value: expected a finite number, but found {}", value));
        run.setField(required(path, "path"), value);
    });
}

covey_status covey_move_entity(covey_world* world, const char* entity, const float* position, const float* rotation) {
    return changing(world, [&](HostedRun& run) {
        run.moveEntity(required(entity, "entity"), vectorArgument(position, "position"),
                       optionalVector(rotation, "rotation"));
    });
}

covey_status covey_move_member(covey_world* world, const char* entity, uint32_t index, const float* position,
                               const float* velocity) {
    return changing(world, [&](HostedRun& run) {
        run.moveMember(required(entity, "entity"), index, vectorArgument(position, "position"),
                       optionalVector(velocity, "velocity"));
    });
}

covey_status covey_spawn(covey_world* world, const char* entity, const float* position, const float* rotation,
                         uint32_t* first) {
    return changing(world, [&](HostedRun& run) {
        const Placement place = Placement::from(vectorArgument(position, "position"),
                                                optionalVector(rotation, "rotation").value_or(Vec3(0)), Vec3(1));
        const std::uint32_t index = run.spawn(required(entity, "entity"), place);
        if (first) *first = index;
    });
}

covey_status covey_despawn(covey_world* world, const char* entity, uint32_t index) {
    return changing(world, [&](HostedRun& run) { run.despawn(required(entity, "entity"), index); });
}

covey_status covey_send_event(covey_world* world, const char* name, const char* entity, uint32_t index,
                              const float* origin) {
    return changing(world, [&](HostedRun& run) {
        run.send(required(name, "name"), required(entity, "entity"), index, optionalVector(origin, "origin"));
    });
}

covey_status covey_broadcast_event(covey_world* world, const char* name, const float* origin, float radius) {
    return changing(world, [&](HostedRun& run) {
        if (std::isnan(radius) || radius <= 0)
            throw Refusal(COVEY_ERROR_ARGUMENT, fmt::format("radius: expected more than 0, but found {}", radius));
        run.broadcast(required(name, "name"), vectorArgument(origin, "origin"), radius);
    });
}
