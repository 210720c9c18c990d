#include "core/run/run_state.h"

#include <fmt/format.h>

#include "core/scene/field_access.h"
#include "core/scene/loading.h"
#include "core/scene/resolve/entity_links.h"
#include "core/scene/rewrite_texts.h"
#include "core/schema/spelling.h"
#include "core/sim/frame.h"

namespace covey {

namespace {

Refusal refusalOfScene(const Problems& problems) {
    std::string lines;
    for (const Problem& problem : problems)
        if (problem.severity == Severity::Error) lines += (lines.empty() ? "" : "\n") + problem.text();
    return {Refusal::Kind::Scene, lines};
}

Refusal refusalOfEntity(std::string_view id, std::string_view fault) {
    return {Refusal::Kind::Argument, fmt::format("\"{}\" {}", id, fault)};
}

Refusal refusalOfLocked(std::string_view id) {
    return refusalOfEntity(id, "is a locked take, and moves only as its cache says");
}

Refusal refusalOfMoreMembers(std::string_view id) {
    return {Refusal::Kind::Limit, fmt::format("\"{}\" can have at most {} living members", id, mostSpawned)};
}

std::optional<Refusal> checkName(std::string_view id, std::string_view kind, std::string_view name,
                                 const std::vector<std::string_view>& known) {
    if (std::ranges::count(known, name) > 0) return std::nullopt;
    return Refusal{Refusal::Kind::NotFound,
                   fmt::format(R"("{}" has no {} "{}"{})", id, kind, name, suggestion(name, known))};
}

std::optional<Refusal> checkEventName(std::string_view name) {
    if (!name.empty() && std::ranges::count(builtInEvents, name) == 0) return std::nullopt;
    return Refusal{Refusal::Kind::Argument,
                   fmt::format("name: expected one of your own, and not a built-in one, but found \"{}\"", name)};
}

}  // namespace

RunState::RunState(LoadedScene scene)
    : world(scene.resolved, scene.assets), source_(std::make_shared<const LoadedScene>(std::move(scene))) {}

RunState::RunState(LoadedScene scene, World saved, std::vector<std::string> spawned, bool isTouched)
    : world(std::move(saved)),
      source_(std::make_shared<const LoadedScene>(std::move(scene))),
      spawned_(std::move(spawned)),
      isTouched_(isTouched) {}

std::optional<Refusal> RunState::apply(const Command& command, ResolveCache& cache) {
    if (world.scene().settings.loops() && !changesScene(command))
        return Refusal{Refusal::Kind::Argument, "the scene loops, so its motion is fixed; turn settings.loop off"};
    std::optional<Refusal> refusal = std::visit([&](const auto& kind) { return this->run(kind, cache); }, command);
    isTouched_ = isTouched_ || (!refusal && !changesScene(command));
    return refusal;
}

void RunState::adopt(LoadedScene edited) {
    const bool restarts = isUntouched() || edited.resolved->startKey != world.scene().startKey;
    take(std::move(edited), restarts ? World::Restart::All : World::Restart::Edited);
    isTouched_ = isTouched_ && !restarts;
}

void RunState::take(LoadedScene edited, World::Restart restart) {
    world.edit(edited.resolved, restart);
    source_ = std::make_shared<const LoadedScene>(std::move(edited));
    slotWrites_.clear();
    std::erase_if(spawned_, [&](const std::string& id) {
        const Entity* entity = source_->scene.find(id);
        return !entity || !entity->isTemplate();
    });
    warnings_.reset();
}

Scene RunState::scene() const {
    Scene current = source_->scene;
    for (const auto& [path, value] : slotWrites_) current = *withField(std::move(current), path, value);
    return current;
}

const Problems& RunState::warnings(ResolveCache& cache) {
    if (!warnings_) warnings_ = std::make_shared<const Problems>(resolve(scene(), &cache, spawned_).problems());
    return *warnings_;
}

std::optional<Refusal> RunState::checkId(std::string_view id) const {
    if (world.scene().find(id)) return std::nullopt;
    const Entity* written = source_->scene.find(id);
    if (!written) return Refusal{Refusal::Kind::NotFound, missingEntityMessage(source_->scene, id, {})};
    if (written->isTemplate()) return std::nullopt;
    return Refusal{Refusal::Kind::NotFound,
                   fmt::format(R"("{0}" is part of a template; name a copy that runs, as in "ENTITY/{0}")", id)};
}

Result<LoadedScene> RunState::checked(const Result<Scene>& scene, const std::vector<std::string>& spawned,
                                      ResolveCache& cache) const {
    if (!scene) return scene.problems();
    const auto resolved = resolve(*scene, &cache, spawned);
    if (!resolved) return resolved.problems();
    AssetStore& assets = *source_->assets;
    if (Problems missing = missingMotionFiles(**resolved, assets);
        !missing.empty() && missing != missingMotionFiles(world.scene(), assets))
        return missing;
    return LoadedScene{*scene, *resolved, false, source_->assets};
}

template <class Work>
std::optional<Refusal> RunState::withMember(const std::string& id, std::uint32_t index, const Work& work) {
    if (std::optional<Refusal> refusal = checkId(id)) return refusal;
    if (const std::optional<EntityIndex> entity = world.scene().find(id))
        if (const std::optional<MemberView> members = Frame(world).mindOf(*entity))
            if (const std::optional<std::size_t> slot = members->slotOf(index)) return work(*entity, *slot);
    return Refusal{Refusal::Kind::NotFound, fmt::format("\"{}\" has no living member {}", id, index)};
}

std::optional<Refusal> RunState::run(const command::SetControl& command, ResolveCache& /*cache*/) {
    if (std::optional<Refusal> refusal = checkId(command.entity)) return refusal;
    const std::optional<EntityIndex> entity = world.scene().find(command.entity);
    if (!entity) return refusalOfEntity(command.entity, "is a template that has yet to be spawned");
    if (const ResolvedEntity& driven = world.scene().entities[*entity]; !driven->controller || !driven->hasMembers())
        return refusalOfEntity(command.entity, "is not an agent with a controller");
    world.setControl(*entity, command.control);
    return std::nullopt;
}

std::optional<Refusal> RunState::run(const command::SetProperty& command, ResolveCache& cache) {
    return run(command::SetField{fmt::format("{}.properties.values.{}.value", command.entity, command.property),
                                 command.value},
               cache);
}

std::optional<Refusal> RunState::run(const command::SetField& command, ResolveCache& cache) {
    const FieldPath steps = splitPath(command.path);
    const std::optional<EntityIndex> entity =
        steps.size() > 2 && isId(steps[0]) ? world.scene().find(steps[0]) : std::nullopt;
    // A template's fields are also those of whatever is based on it.
    if (entity && !isUntouched() && !world.scene().entities[*entity].isSpawned &&
        world.trySet(*entity, PathSteps(steps).subspan(1), command.value)) {
        slotWrites_[command.path] = command.value;
        warnings_.reset();
        return std::nullopt;
    }

    Result<Scene> edited = withField(scene(), command.path, command.value);
    if (edited && !command.value.isNumber())
        edited =
            withAssetPaths(*edited, [&](const std::string& asset) { return assetPathFrom(command.folder, asset); });
    Result<LoadedScene> loaded = checked(edited, spawned_, cache);
    if (!loaded) return refusalOfScene(loaded.problems());
    if (const std::optional<EntityIndex> placed = world.scene().find(steps[0]);
        placed && steps[1] == Transform::descriptor().key && (steps.size() == 2 || steps[2] != "scale"))
        world.releaseMove(*placed);
    adopt(std::move(*loaded));
    return std::nullopt;
}

std::optional<Refusal> RunState::run(const command::EditScene& command, ResolveCache& cache) {
    Result<LoadedScene> loaded = checked(patched(scene(), command.patch), spawned_, cache);
    if (!loaded) return refusalOfScene(loaded.problems());
    // An entity that is replaced whole is where its new transform says.
    for (const auto& [path, value] : command.patch)
        if (const std::optional<EntityIndex> replaced = world.scene().find(path)) world.releaseMove(*replaced);
    adopt(std::move(*loaded));
    return std::nullopt;
}

std::optional<Refusal> RunState::run(const command::MoveEntity& command, ResolveCache& /*cache*/) {
    const auto& [id, position, rotation] = command;
    const std::optional<EntityIndex> index = world.scene().find(id);
    if (!index) return checkId(id).value_or(refusalOfEntity(id, "is a template; give covey_spawn the place"));
    const ResolvedEntity& entity = world.parameters().entity(*index);
    if (entity->hasMembers()) return refusalOfEntity(id, "has members; move those with covey_move_member");
    if (entity.hasKeysFor("transform.position") || (rotation && entity.hasKeysFor("transform.rotation")))
        return refusalOfEntity(id, "is moved by its keys");
    if (entity.parent &&
        glm::length(world.parameters().entity(*entity.parent).start.vector(position)) > 2 * largestNumber)
        return refusalOfEntity(id, "would be too far away, with its parents' scales");
    world.moveEntity(*index, position, rotation);
    return std::nullopt;
}

std::optional<Refusal> RunState::run(const command::MoveMember& command, ResolveCache& /*cache*/) {
    return withMember(command.entity, command.index,
                      [&](EntityIndex entity, std::size_t slot) -> std::optional<Refusal> {
                          if (!world.scene().entities[entity]->hasMembers())
                              return refusalOfEntity(command.entity, "has no members; move it with covey_move_entity");
                          if (world.scene().entities[entity].isKeyframed())
                              return refusalOfEntity(command.entity, "is moved by its keys");
                          if (world.scene().entities[entity].isLocked()) return refusalOfLocked(command.entity);
                          world.teleport(entity, slot, command.position, command.velocity);
                          return std::nullopt;
                      });
}

std::optional<Refusal> RunState::run(const command::Spawn& command, ResolveCache& cache) {
    const std::string& id = command.entity;
    if (std::optional<Refusal> refusal = checkId(id)) return refusal;
    if (!world.scene().find(id)) {
        std::vector<std::string> spawned = spawned_;
        spawned.push_back(id);
        Result<LoadedScene> loaded = checked(scene(), spawned, cache);
        if (!loaded) return refusalOfScene(loaded.problems());
        const ResolvedScene& with = *loaded->resolved;
        const std::optional<EntityIndex> added = with.find(id);
        if (!added || !with.entities[*added]->hasMembers())
            return refusalOfEntity(id, "has nothing to spawn; give it an agent or a spawner");
        if (with.entities[*added]->members() > mostSpawned) return refusalOfMoreMembers(id);
        take(std::move(*loaded), World::Restart::Edited);
        spawned_ = std::move(spawned);
    }
    const EntityIndex entity = world.scene().find(id).value_or(0);
    if (const ResolvedEntity& source = world.scene().entities[entity]; !source.isSpawned || !source->hasMembers())
        return refusalOfEntity(id, R"(is not a template with members; give it "template": true and an agent)");
    if (world.scene().entities[entity].isLocked()) return refusalOfLocked(id);
    return world.spawn(entity, command.place) ? std::nullopt : std::optional(refusalOfMoreMembers(id));
}

std::optional<Refusal> RunState::run(const command::Despawn& command, ResolveCache& /*cache*/) {
    return withMember(command.entity, command.index,
                      [&](EntityIndex entity, std::size_t slot) -> std::optional<Refusal> {
                          if (!world.scene().entities[entity]->hasMembers())
                              return refusalOfEntity(command.entity, "has no members");
                          if (world.scene().entities[entity].isLocked()) return refusalOfLocked(command.entity);
                          world.despawn(entity, slot);
                          return std::nullopt;
                      });
}

std::optional<Refusal> RunState::run(const command::SetValue& command, ResolveCache& /*cache*/) {
    return withMember(command.entity, command.index, [&](EntityIndex entity, std::size_t slot) {
        const std::optional<MemberView> members = Frame(world).mindOf(entity);
        std::optional<Refusal> refusal = checkName(command.entity, "counter or fact", command.name,
                                                   members ? members->valueNames() : std::vector<std::string_view>());
        if (!refusal && world.scene().entities[entity].isLocked()) refusal = refusalOfLocked(command.entity);
        if (!refusal) world.setValue(entity, slot, command.name, command.value);
        return refusal;
    });
}

std::optional<Refusal> RunState::run(const command::SetState& command, ResolveCache& /*cache*/) {
    return withMember(command.entity, command.index, [&](EntityIndex entity, std::size_t slot) {
        std::vector<std::string_view> states;
        if (const std::optional<StateMachine>& machine = world.scene().entities[entity]->stateMachine)
            for (const State& state : machine->states) states.emplace_back(state.id);
        std::optional<Refusal> refusal = checkName(command.entity, "state", command.state, states);
        if (!refusal && world.scene().entities[entity].isLocked()) refusal = refusalOfLocked(command.entity);
        if (!refusal) world.setState(entity, slot, command.state);
        return refusal;
    });
}

std::optional<Refusal> RunState::run(const command::Send& command, ResolveCache& /*cache*/) {
    if (std::optional<Refusal> refusal = checkEventName(command.event)) return refusal;
    return withMember(command.entity, command.index, [&](EntityIndex entity, std::size_t slot) {
        const std::optional<MemberView> members = Frame(world).mindOf(entity);
        world.send(command.event, {std::uint32_t(entity), command.index},
                   command.origin.value_or(members ? members->pose(slot).origin : Vec3(0)), command.value);
        return std::nullopt;
    });
}

std::optional<Refusal> RunState::run(const command::Broadcast& command, ResolveCache& /*cache*/) {
    if (std::optional<Refusal> refusal = checkEventName(command.event)) return refusal;
    world.broadcast(command.event, command.origin, command.radius, command.value);
    return std::nullopt;
}

}  // namespace covey
