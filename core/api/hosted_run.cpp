#include "core/api/hosted_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include "core/api/refusal.h"
#include "core/base/hash.h"
#include "core/playback/frame.h"
#include "core/playback/loading.h"
#include "core/scene/entity_links.h"
#include "core/scene/field_access.h"
#include "core/scene/rewrite_texts.h"
#include "core/scene/scene_index.h"
#include "core/schema/record_reader.h"
#include "core/schema/spelling.h"
#include "core/sim/life.h"

namespace covey {
namespace {

void refuseErrors(const Problems& problems, std::string_view file = {}) {
    std::string lines;
    for (const Problem& problem : problems)
        if (problem.severity == Severity::Error)
            lines += (lines.empty() ? "" : "\n") + (file.empty() ? problem.text() : problem.report(file));
    if (!lines.empty()) throw Refusal(COVEY_ERROR_SCENE, lines);
}

std::shared_ptr<const Plan> runnablePlan(std::shared_ptr<const ResolvedScene> scene, std::string_view file = {}) {
    std::shared_ptr<const Plan> plan = compile(std::move(scene));
    refuseErrors(missingObstacles(*plan), file);
    return plan;
}

HostedRun::State loadedState(std::string_view text, std::string_view name, const std::string& folder) {
    const Result<LoadedScene> loaded =
        loadSceneWithAssets(text, [&](const std::string& asset) { return assetPathFrom(folder, asset); });
    refuseErrors(loaded.problems(), name);
    return {
        World(runnablePlan(loaded->resolved, name)), folder, loaded->scene, {}, loaded->resolved, loaded.problems()};
}

std::uint64_t sendableEvent(std::string_view name) {
    if (name.empty() || std::ranges::count(builtInEvents, name) > 0)
        throw Refusal(COVEY_ERROR_ARGUMENT,
                      fmt::format("name: expected one of your own, and not a built-in one, but found \"{}\"", name));
    return Hash().addText(name).value();
}

[[noreturn]] void refuseMoreMembers(std::string_view id) {
    throw Refusal(COVEY_ERROR_LIMIT, fmt::format("\"{}\" can have at most {} living members", id, mostSpawned));
}

[[noreturn]] void refuseEntity(std::string_view id, std::string_view fault) {
    throw Refusal(COVEY_ERROR_ARGUMENT, fmt::format("\"{}\" {}", id, fault));
}

}  // namespace

HostedRun::HostedRun(std::string_view text, std::string_view name, const std::string& folder, int threads)
    : state_(loadedState(text, name, folder)), stepper_({threads}) {
    runPreRoll();
}

std::optional<EntityIndex> HostedRun::find(std::string_view id) const {
    if (const std::optional<EntityIndex> running = state_.resolved->find(id)) return running;
    const Entity* written = state_.scene.find(id);
    if (!written) throw Refusal(COVEY_ERROR_NOT_FOUND, missingEntityMessage(state_.scene, id, {}));
    if (written->isTemplate()) return std::nullopt;
    throw Refusal(COVEY_ERROR_NOT_FOUND,
                  fmt::format(R"("{0}" is part of a template; name a copy that runs, as in "ENTITY/{0}")", id));
}

std::vector<Property> HostedRun::propertiesOf(std::string_view id) const {
    if (const std::optional<EntityIndex> entity = find(id))
        return world().plan->entity(*entity)->properties.value_or(Properties{}).values;
    const Value components = SceneIndex(state_.scene).components(*state_.scene.find(id));
    Problems reported;
    return RecordReader({}, reported).read<Properties>(components[Properties::table().key]).values;
}

HostedRun::Seat HostedRun::seatOf(std::string_view id, std::uint32_t index) const {
    const std::optional<EntityIndex> entity = find(id);
    if (const std::optional<std::size_t> flock = entity ? world().plan->flockOf[*entity] : std::nullopt)
        if (const std::optional<std::size_t> slot = slotOf(world().flocks[*flock], index)) return {*flock, *slot};
    throw Refusal(COVEY_ERROR_NOT_FOUND, fmt::format("\"{}\" has no living member {}", id, index));
}

void HostedRun::runPreRoll() {
    while (world().tick < 0) stepper_.tick(state_.world);
    keepEvents();
    state_.isUntouched = true;
}

void HostedRun::keepEvents() {
    state_.events.swap(state_.world.events);
    state_.world.events.clear();
    state_.planOfEvents = world().plan;
}

void HostedRun::step() {
    state_.isUntouched = false;
    // One more Plan after the last move, in which all has come to rest.
    if (std::exchange(state_.isMoving, !state_.nextMoves.empty()) || state_.isMoving) {
        for (const auto& [id, transform] : std::exchange(state_.nextMoves, {})) state_.moves[id] = transform;
        state_.world.carryOn(compile(withMoves(state_.resolved, state_.moves, world().plan->scene.get())));
    }
    stepper_.tick(state_.world);
    keepEvents();
}

void HostedRun::setField(std::string_view path, const Value& value) {
    Result<Scene> edited = withField(state_.scene, path, value);
    refuseErrors(edited.problems());
    Scene scene = value.isNumber() ? std::move(*edited) : withAssetPaths(*edited, [&](const std::string& asset) {
        return assetPathFrom(state_.folder, asset);
    });
    const auto resolved = resolve(scene, &cache_, state_.spawned);
    refuseErrors(resolved.problems());
    const auto isOverruled = [&](const Moves::value_type& move) {
        const std::string transform = move.first + ".transform";
        return path.starts_with(transform) && !path.starts_with(transform + ".scale");
    };
    Moves moves = state_.moves;
    std::erase_if(moves, isOverruled);
    std::shared_ptr<const Plan> plan = runnablePlan(withMoves(*resolved, moves));

    const bool restarts = state_.isUntouched || (*resolved)->startKey != state_.resolved->startKey;
    state_.scene = std::move(scene);
    state_.resolved = *resolved;
    state_.warnings = resolved.problems();
    state_.moves = std::move(moves);
    std::erase_if(state_.nextMoves, isOverruled);
    if (restarts) {
        state_.world = World(std::move(plan));
        runPreRoll();
    } else {
        state_.world.carryOn(std::move(plan));
    }
}

void HostedRun::setControl(std::string_view id, Control control) {
    const std::optional<EntityIndex> entity = find(id);
    if (!entity) refuseEntity(id, "is a template that has yet to be spawned");
    const std::optional<Controller>& controller = world().plan->entity(*entity)->controller;
    const std::optional<std::size_t> flock = world().plan->flockOf[*entity];
    if (!controller || !flock) refuseEntity(id, "is not an agent with a controller");
    std::vector<std::string_view> known;
    for (const Button& button : controller->buttons) known.emplace_back(button.id);
    for (const std::string& button : control.buttons)
        if (std::ranges::count(known, button) == 0)
            throw Refusal(COVEY_ERROR_NOT_FOUND, fmt::format(R"(the controller of "{}" has no button "{}"{})", id,
                                                             button, suggestion(button, known)));
    state_.isUntouched = false;
    state_.world.flocks[*flock].setControl(std::move(control));
}

void HostedRun::moveEntity(std::string_view id, Vec3 position, std::optional<Vec3> rotation) {
    const std::optional<EntityIndex> index = find(id);
    if (!index) refuseEntity(id, "is a template; give covey_spawn the place");
    const ResolvedEntity& entity = world().plan->entity(*index);
    if (entity->hasMembers()) refuseEntity(id, "has members; move those with covey_move_member");
    if (entity.hasKeysFor("transform.position") || (rotation && entity.hasKeysFor("transform.rotation")))
        refuseEntity(id, "is moved by its keys");
    if (entity.parent && glm::length(world().plan->entity(*entity.parent).start.vector(position)) > 2 * largestNumber)
        refuseEntity(id, "would be too far away, with its parents' scales");
    Transform& next =
        state_.nextMoves.try_emplace(std::string(id), entity->transform.value_or(Transform{})).first->second;
    next.position = position;
    next.rotation = rotation.value_or(next.rotation);
    state_.isUntouched = false;
}

void HostedRun::moveMember(std::string_view id, std::uint32_t index, Vec3 position, std::optional<Vec3> velocity) {
    const auto [flock, slot] = seatOf(id, index);
    if (world().plan->flocks[flock].isPuppet) refuseEntity(id, "is moved by its keys");
    state_.isUntouched = false;
    teleport(state_.world, flock, slot, position, velocity);
}

void HostedRun::startTemplate(std::string_view id) {
    std::vector<std::string> spawned = state_.spawned;
    spawned.emplace_back(id);
    const auto resolved = resolve(state_.scene, &cache_, spawned);
    refuseErrors(resolved.problems());
    const std::optional<EntityIndex> entity = (*resolved)->find(id);
    if (!entity || !(*resolved)->entities[*entity]->hasMembers())
        refuseEntity(id, "has nothing to spawn; give it an agent or a spawner");
    if ((*resolved)->entities[*entity]->members() > mostSpawned) refuseMoreMembers(id);
    state_.world.carryOn(runnablePlan(withMoves(*resolved, state_.moves)));
    state_.spawned = std::move(spawned);
    state_.resolved = *resolved;
    state_.warnings = resolved.problems();
}

std::uint32_t HostedRun::spawn(std::string_view id, const Placement& place) {
    if (!find(id)) startTemplate(id);
    const EntityIndex entity = find(id).value_or(0);
    const std::optional<std::size_t> flock = world().plan->flockOf[entity];
    if (!flock || !world().plan->entity(entity).isSpawned)
        refuseEntity(id, R"(is not a template with members; give it "template": true and an agent)");
    const std::uint32_t first = world().flocks[*flock].born;
    if (!spawnAt(state_.world, *flock, place)) refuseMoreMembers(id);
    state_.isUntouched = false;
    return first;
}

void HostedRun::despawn(std::string_view id, std::uint32_t index) {
    const auto [flock, slot] = seatOf(id, index);
    state_.isUntouched = false;
    despawnAt(state_.world, flock, slot);
}

void HostedRun::send(std::string_view name, std::string_view id, std::uint32_t index, std::optional<Vec3> origin) {
    const std::uint64_t event = sendableEvent(name);
    const auto [flock, slot] = seatOf(id, index);
    const MemberId recipient{std::uint32_t(world().plan->flocks[flock].entity), index};
    state_.isUntouched = false;
    state_.world.messages.push_back(
        {event, 0, origin.value_or(world().flocks[flock].now[Members::Position][slot]), outsider, recipient});
}

void HostedRun::broadcast(std::string_view name, Vec3 origin, float radius) {
    const std::uint64_t event = sendableEvent(name);
    state_.isUntouched = false;
    // `outsider` needs an entity to go by.
    if (!state_.resolved->entities.empty())
        state_.world.messages.push_back({event, radius, origin, outsider, outsider});
}

}  // namespace covey
