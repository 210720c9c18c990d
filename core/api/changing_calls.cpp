// The calls that change a world between ticks.

#include <cmath>
#include <span>

#include <fmt/format.h>

#include "core/api/boundary.h"
#include "core/api/mesh_file.h"
#include "core/assets/model.h"
#include "core/scene/loading.h"
#include "core/scene/rewrite_texts.h"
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

Value jsonArgument(const char* json, const char* subject) {
    const Result<Json> read = readJson(required(json, "json"));
    if (!read) throw CallError(COVEY_ERROR_ARGUMENT, fmt::format("{}: {}", subject, read.problems().front().text()));
    return read->value;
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
        run.apply(command::SetField{path, jsonArgument(json, path), run.folder()});
    });
}

covey_status covey_set_number(covey_world* world, const char* path, double value) {
    return changing(world, [&](HostedRun& run) {
        if (!std::isfinite(value))
            throw CallError(COVEY_ERROR_ARGUMENT, fmt::format("value: expected a finite number, but found {}", value));
        run.apply(command::SetField{required(path, "path"), value});
    });
}

covey_status covey_set_entity(covey_world* world, const char* entity, const char* json) {
    return changing(world, [&](HostedRun& run) {
        const std::string id = required(entity, "entity");
        if (!isId(id) || id == settingsId)
            throw CallError(COVEY_ERROR_ARGUMENT, fmt::format(R"(entity: expected an id, but found "{}")", id));
        const Value written = jsonArgument(json, entity);
        if (!written.isObject())
            throw CallError(COVEY_ERROR_ARGUMENT,
                            fmt::format("{}: expected an object, as an entity is in a scene", id));
        const Scene placed = withAssetPaths({.entities = {Entity(written)}}, [&](const std::string& asset) {
            return assetPathFrom(run.folder(), asset);
        });
        run.apply(command::EditScene{{{id, placed.entities.front().json()}}});
    });
}

covey_status covey_remove_entity(covey_world* world, const char* entity) {
    return changing(world, [&](HostedRun& run) {
        run.find(required(entity, "entity"));
        if (!isId(entity))
            throw CallError(COVEY_ERROR_ARGUMENT,
                            fmt::format("\"{}\" comes with a template, and goes with it", entity));
        run.apply(command::EditScene{{{entity, std::nullopt}}});
    });
}

covey_status covey_add_file(covey_world* world, const void* bytes, size_t length, const char** path) {
    return changing(world, [&](HostedRun& run) {
        required(path, "path");
        if (length == 0 || length > mostModelBytes)
            throw CallError(COVEY_ERROR_ARGUMENT, fmt::format("length: expected 1 byte to {} MiB, but found {}",
                                                              mostModelBytes >> 20U, length));
        *path = world->keep(run.addFile({static_cast<const char*>(required(bytes, "bytes")), length}));
    });
}

covey_status covey_add_mesh(covey_world* world, const float* positions, size_t vertices, const uint32_t* corners,
                            size_t triangles, const char** path) {
    return changing(world, [&](HostedRun& run) {
        required(path, "path");
        if (triangles == 0 || triangles > mostModelTriangles || vertices > 3 * mostModelTriangles)
            throw CallError(
                COVEY_ERROR_ARGUMENT,
                fmt::format("a mesh has 1 to {} triangles, and at most three vertices for each", mostModelTriangles));
        const std::span indexes(required(corners, "corners"), 3 * triangles);
        if (const std::uint32_t highest = std::ranges::max(indexes); highest >= vertices)
            throw CallError(COVEY_ERROR_ARGUMENT,
                            fmt::format("corners: one is {}, and there are {} vertices", highest, vertices));
        std::vector<Vec3> points(vertices);
        for (std::size_t at = 0; at < vertices; ++at)
            points[at] = vectorArgument(required(positions, "positions") + 3 * at, "positions");
        *path = world->keep(run.addFile(glbOfTriangles(points, indexes)));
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
    return covey_send_value(world, name, 1, entity, index, origin);
}

covey_status covey_broadcast_event(covey_world* world, const char* name, const float* origin, float radius) {
    return covey_broadcast_value(world, name, 1, origin, radius);
}

covey_status covey_send_value(covey_world* world, const char* name, double value, const char* entity, uint32_t index,
                              const float* origin) {
    return changing(world, [&](HostedRun& run) {
        run.apply(command::Send{required(name, "name"), required(entity, "entity"), index,
                                optionalVector(origin, "origin"), numberArgument(value, "value")});
    });
}

covey_status covey_broadcast_value(covey_world* world, const char* name, double value, const float* origin,
                                   float radius) {
    return changing(world, [&](HostedRun& run) {
        run.apply(command::Broadcast{required(name, "name"), vectorArgument(origin, "origin"), radiusArgument(radius),
                                     numberArgument(value, "value")});
    });
}
