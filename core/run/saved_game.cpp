#include "core/run/saved_game.h"

#include <set>

#include <fmt/format.h>

#include "core/scene/loading.h"
#include "core/scene/rewrite_texts.h"
#include "core/scene/scene_json.h"
#include "core/schema/json/json_reader.h"
#include "core/schema/json/json_writer.h"

namespace covey {
namespace {

struct SavedRun {
    std::int64_t tick = 0;
    std::uint64_t isTouched = 0;

    void listParts(auto& part) {
        part("tick", tick);
        part("isTouched", isTouched);
    }
};

Scene withPathsRelativeTo(const std::string& folder, const Scene& scene) {
    return withAssetPaths(scene, [&](const std::string& asset) { return assetPathRelativeTo(folder, asset); });
}

Scene withPathsFrom(const std::string& folder, const Scene& scene) {
    return withAssetPaths(scene, [&](const std::string& asset) { return assetPathFrom(folder, asset); });
}

/// A list of [path, value], or of [path] for what is removed.
Value jsonOfPatch(const ScenePatch& patch) {
    Value::Array changes;
    for (const auto& [path, value] : patch)
        changes.emplace_back(value ? Value::Array{path, *value} : Value::Array(1, path));
    return changes;
}

Value savedJson(const TableReader& tables, std::string_view name) {
    const Result<Json> json = readJson(tables.text(name));
    if (!json) throw SaveFault::damaged(name);
    return json->value;
}

ScenePatch savedPatch(const TableReader& tables) {
    ScenePatch patch;
    const Value changes = savedJson(tables, "changes");
    for (const Value& change : changes.items()) {
        const Value::Array& parts = change.items();
        if (parts.empty() || parts[0].text().empty()) throw SaveFault::damaged("changes");
        patch[parts[0].text()] = parts.size() > 1 ? std::optional(parts[1]) : std::nullopt;
    }
    return patch;
}

/// Makes the scene that a saved game goes on in.
class ScenePatcher {
public:
    ScenePatcher(const LoadedScene& base, const std::string& folder, std::vector<std::string> spawned)
        : base_(&base),
          folder_(&folder),
          relative_(withPathsRelativeTo(folder, base.scene)),
          spawned_(std::move(spawned)) {}

    /// With all of the changes or, if that is not valid, with as many as are.
    LoadedScene patchedWith(const ScenePatch& changes, Problems& warnings) {
        if (Result<LoadedScene> whole = attempt(changes)) return std::move(*whole);
        ScenePatch kept;
        // Twice, since one may name an entity that a later one adds.
        for (const bool isLast : {false, true})
            for (const auto& [path, value] : changes) {
                if (!kept.emplace(path, value).second) continue;
                const Result<LoadedScene> tried = attempt(kept);
                if (!tried) kept.erase(path);
                if (!tried && isLast)
                    warnings.push_back({path,
                                        "the saved game's change to it no longer fits, and is left out: " +
                                            tried.problems().front().message,
                                        Severity::Warning});
            }
        Result<LoadedScene> rest = attempt(kept);
        if (!rest) throw SaveFault("the saved game does not fit the scene: " + rest.problems().front().text());
        return std::move(*rest);
    }

    /// Of the templates that the game had spawned, those that are still templates.
    std::vector<std::string> spawnedIn(const Scene& scene) const {
        std::vector<std::string> ids = spawned_;
        std::erase_if(ids, [&](const std::string& id) { return !scene.find(id) || !scene.find(id)->isTemplate(); });
        return ids;
    }

private:
    Result<LoadedScene> attempt(const ScenePatch& changes) {
        if (changes.empty() && spawned_.empty()) return *base_;
        const Result<Scene> changed = patched(relative_, changes);
        if (!changed) return changed.problems();
        Scene scene = withPathsFrom(*folder_, *changed);
        const auto resolved = resolve(scene, &cache_, spawnedIn(scene));
        if (!resolved) return Problems{*firstError(resolved.problems())};
        if (Problems missing = missingMotionFiles(**resolved, *base_->assets); !missing.empty()) return missing;
        return LoadedScene{std::move(scene), *resolved, false, base_->assets};
    }

    const LoadedScene* base_;
    const std::string* folder_;
    Scene relative_;
    std::vector<std::string> spawned_;
    ResolveCache cache_;
};

/// Only for comparing startKeys without the counters' part in them. Each entity gets the counters that it has in either
/// scene, all with their defaults.
Scene withPlainCounters(Scene scene, const Scene& other) {
    std::map<std::string, const Entity*> others;
    for (const Entity& entity : other.entities) others[entity.id()] = &entity;
    for (Entity& entity : scene.entities) {
        std::set<std::string> ids;
        for (const Entity* version : {&std::as_const(entity), others[entity.id()]})
            for (const Value& counter :
                 (version ? version : &entity)->json()["components"]["stateMachine"]["counters"].items())
                ids.insert(counter["id"].text());
        if (ids.empty()) continue;
        Value::Array counters;
        for (const std::string& id : ids) counters.emplace_back(Value::Object{{"id", id}});
        Value json = entity.json();
        json.edit("components").edit("stateMachine").edit("counters") = std::move(counters);
        entity = Entity(std::move(json));
    }
    return scene;
}

/// The scene that the saved World is of. In the editor, a new counter or an edit of one's start begins its entity
/// again. A patch must not bring a player's dead enemies back for that, so such an entity gets its present startKey.
std::shared_ptr<const ResolvedScene> sceneAsSaved(std::string_view text, const std::string& folder,
                                                  const std::vector<std::string>& spawned, const LoadedScene& present,
                                                  const std::vector<std::string>& stillSpawned) {
    const Result<SceneText> parsed = parseScene(text);
    if (!parsed) throw SaveFault::damaged("its scene");
    for (const std::string& id : spawned)
        if (const Entity* entity = parsed->scene.find(id); !entity || !entity->isTemplate())
            throw SaveFault::damaged("spawned");
    const Scene scene = withPathsFrom(folder, parsed->scene);
    const auto resolved = resolve(scene, nullptr, spawned);
    if (!resolved) throw SaveFault::damaged("its scene");

    const auto plainSaved = resolve(withPlainCounters(scene, present.scene), nullptr, spawned);
    const auto plainPresent = resolve(withPlainCounters(present.scene, scene), nullptr, stillSpawned);
    if (!plainSaved || !plainPresent) return *resolved;
    ResolvedScene saved = **resolved;
    for (EntityIndex entity = 0; entity < saved.entities.size(); ++entity)
        if (const std::optional<EntityIndex> same = (*plainPresent)->counterpartOf(entity, **plainSaved);
            same && (*plainPresent)->entities[*same].startKey == (*plainSaved)->entities[entity].startKey)
            saved.entities[entity].startKey = present.resolved->entities[*same].startKey;
    return std::make_shared<const ResolvedScene>(std::move(saved));
}

/// Refuses what no run can carry on through, and warns of the members that do not carry on.
void compareScenes(const ResolvedScene& saved, const ResolvedScene& present, Problems& warnings) {
    if (saved.settings.tickRate != present.settings.tickRate)
        throw SaveFault(fmt::format("the game was saved at {} ticks a second, and the scene now has {}",
                                    saved.settings.tickRate, present.settings.tickRate));
    if (saved.settings.loops() != present.settings.loops())
        throw SaveFault("the game was saved with another settings.loop than the scene now has");
    for (EntityIndex entity = 0; entity < saved.entities.size() && !saved.settings.loops(); ++entity) {
        const ResolvedEntity& was = saved.entities[entity];
        if (!was->hasMembers() && !was->hasMind()) continue;
        const std::optional<EntityIndex> is = present.counterpartOf(entity, saved);
        if (!is || present.entities[*is].startKey != was.startKey)
            warnings.push_back({was.id,
                                is ? "its start has been edited since the game was saved, so it begins again"
                                   : "it was in the saved game, and is no longer in the scene",
                                Severity::Warning});
    }
}

}  // namespace

void saveRun(const RunState& state, const Scene& base, const std::string& folder, TableWriter& tables) {
    const Scene scene = withPathsRelativeTo(folder, state.scene());
    tables.putOne("run", SavedRun{state.world.tick(), state.isTouched()});
    tables.putText("scene", writeScene(scene));
    tables.putText("changes", writeJsonLine(jsonOfPatch(patchBetween(withPathsRelativeTo(folder, base), scene))));
    tables.putText("spawned", writeJsonLine(Value::Array(state.spawned().begin(), state.spawned().end())));
    if (!state.world.scene().settings.loops()) state.world.saveTo(tables);
}

LoadedRun loadRun(const TableReader& tables, const LoadedScene& base, const std::string& folder) {
    const auto [tick, isTouched] = tables.one<SavedRun>("run");
    if (tick < 0) throw SaveFault::damaged("its tick");
    std::vector<std::string> spawned;
    const Value ids = savedJson(tables, "spawned");
    for (const Value& id : ids.items()) spawned.push_back(id.text());

    Problems warnings;
    ScenePatcher patcher(base, folder, spawned);
    LoadedScene present = patcher.patchedWith(savedPatch(tables), warnings);
    std::vector<std::string> stillSpawned = patcher.spawnedIn(present.scene);
    const bool isUnedited =
        writeScene(withPathsRelativeTo(folder, present.scene)) == tables.text("scene") && stillSpawned == spawned;
    const auto saved =
        isUnedited ? present.resolved : sceneAsSaved(tables.text("scene"), folder, spawned, present, stillSpawned);
    compareScenes(*saved, *present.resolved, warnings);

    World world = saved->settings.loops() ? World(present.resolved, base.assets)
                                          : World(tables, tick, saved, present.resolved, base.assets);
    return {RunState(std::move(present), std::move(world), std::move(stillSpawned), isTouched != 0), tick,
            std::move(warnings)};
}

}  // namespace covey
