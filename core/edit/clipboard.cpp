#include "core/edit/clipboard.h"

#include <algorithm>
#include <map>
#include <set>
#include "core/edit/new_entities.h"
#include "core/edit/scene_edits.h"
#include "core/edit/transform_edits.h"
#include "core/scene/field_access.h"
#include "core/scene/resolve/resolve.h"
#include "core/scene/resolve/resolved_scene.h"
#include "core/scene/rewrite_texts.h"
#include "core/scene/scene_index.h"
#include "core/scene/scene_json.h"
#include "core/schema/fields/codec.h"

namespace covey {
namespace {

/// The top-level key that lists what came along only because it is needed. That keeps its id, and is not pasted twice.
constexpr std::string_view neededKey = "needed";
/// About as many particles as an effect on a flock is meant to have alive.
constexpr double particlesOnAFlock = 12000;

bool namesEntity(TextKind kind, const std::string& text) {
    return isReference(kind) && !namesItem(kind) && !text.starts_with('#') && !text.starts_with('@');
}

Scene only(const Scene& scene, const IdSet& ids) {
    Scene part;
    std::ranges::copy_if(scene.entities, std::back_inserter(part.entities),
                         [&](const Entity& entity) { return ids.contains(entity.id()); });
    return part;
}

Value scaledBy(const Value& number, double factor) { return std::round(number.number() * factor * 10) / 10; }

Entity thinned(const Entity& entity, const Emitter& emitter, double share) {
    Value json = entity.json();
    Value& written = json.edit("components").edit("emitter");
    written.edit("rate") = scaledBy(emitter.rate, share);
    for (std::size_t burst = 0; burst < emitter.bursts.size(); ++burst)
        written.edit("bursts").editItems()[burst].edit("count") = std::ceil(emitter.bursts[burst].count * share);
    if (emitter.total > 0) written.edit("total") = std::ceil(emitter.total * share);
    written.erase("maxParticles");
    return canonicalEntity(Entity(std::move(json)), {});
}

}  // namespace

Scene clipboardOf(const Scene& scene, const EntityIds& ids) {
    const IdSet chosen = withDescendants(scene, {ids.begin(), ids.end()});
    IdSet all = chosen;
    for (std::size_t known = 0; std::exchange(known, all.size()) < all.size();) {
        withTextsRewritten(only(scene, all), [&](TextKind kind, const std::string& text) {
            if (kind == TextKind::Template && !text.empty()) all.insert(text);
            return text;
        });
        all = withDescendants(scene, all);
    }
    Scene clipboard = only(scene, all);
    Value::Array needed;
    for (const std::string& id : all)
        if (!chosen.contains(id)) needed.emplace_back(id);
    if (!needed.empty()) clipboard.unknownKeys.push_back({std::string(neededKey), needed});
    return clipboard;
}

Pasted pasted(const Scene& scene, const Scene& clipboard) {
    const Value topLevel = clipboard.unknownKeys;
    NameGiver names(scene);
    std::map<std::string, std::string, std::less<>> newIds;
    for (const Value& id : topLevel[neededKey].items()) newIds[id.text()] = id.text();
    const SceneIndex present(scene);
    for (const Entity& entity : clipboard.entities) newIds.try_emplace(entity.id(), names.idLike(entity.id()));

    const Scene remapped = withTextsRewritten(clipboard, [&](TextKind kind, const std::string& text) {
        if (!namesEntity(kind, text)) return text;
        if (const auto found = newIds.find(text); found != newIds.end()) return found->second;
        return present.find(text) ? text : "";
    });
    Pasted result{scene};
    for (std::size_t position = 0; position < remapped.entities.size(); ++position) {
        const Entity& written = clipboard.entities[position];
        const std::string& id = newIds[written.id()];
        if (present.find(id)) continue;
        Value json = remapped.entities[position].json();
        json.edit("id") = id;
        // A copy has random numbers of its own.
        if (id != written.id()) json.erase("seedId");
        const bool isRoot = id != written.id() && !newIds.contains(written.parent());
        json.edit("name") = isRoot ? names.nameLike(written.label()) : written.label();
        if (isRoot) result.roots.push_back(id);
        result.scene.entities.emplace_back(std::move(json));
    }
    const SceneIndex index(result.scene);
    Scene canonical = result.scene;
    for (std::size_t position = scene.entities.size(); position < canonical.entities.size(); ++position)
        canonical.entities[position] =
            canonicalEntity(canonical.entities[position], index.inherited(result.scene.entities[position]));
    return {std::move(canonical), std::move(result.roots)};
}

Result<Pasted> pastedAt(const Scene& scene, const Scene& clipboard, Vec3 offset, float degrees) {
    const Pasted result = pasted(scene, clipboard);

    std::vector<Movable> movables;
    for (const std::string& id : result.roots)
        if (!result.scene.find(id)->isTemplate()) movables.push_back({id});
    const Result<Scene> moved = withTransformChanged(result.scene, movables, {.offset = offset, .degrees = degrees}, 0);
    if (!moved) return moved.problems();
    return Pasted{*moved, result.roots};
}

bool isEffect(const Scene& clipboard) {
    const auto has = [&](std::string_view key) {
        return std::ranges::any_of(clipboard.entities, [&](const Entity& entity) {
            return entity.components()[key].isObject() || (key == "agent" && !entity.basedOn().empty());
        });
    };
    return has("emitter") && !has("agent") && !has("spawner");
}

Result<Pasted> pastedOnto(const Scene& scene, const Scene& clipboard, const std::string& carrier, std::size_t members,
                          float radius) {
    const auto resolved = resolve(clipboard);
    if (!resolved) return Problem(*firstError(resolved.problems()));
    double alive = 1;
    for (const ResolvedEntity& entity : (*resolved)->entities) {
        const Emitter emitter = entity->emitter.value_or(Emitter{.rate = 0});
        alive += emitter.total > 0 ? float(emitter.total) : emitter.rate * emitter.lifetime.at(0.5F);
        for (const TimedBurst& burst : emitter.bursts) alive += burst.count;
    }
    const double share = std::min(particlesOnAFlock / (alive * double(std::max<std::size_t>(members, 1))), 1.0);
    Scene light = clipboard;
    for (Entity& entity : light.entities) {
        const std::optional<EntityIndex> index = (*resolved)->find(entity.id());
        if (!index) continue;
        if (const std::optional<Emitter>& emitter = (*resolved)->entities[*index]->emitter)
            entity = thinned(entity, *emitter, share);
    }
    Pasted result = pasted(scene, light);
    for (const std::string& id : result.roots) {
        const Vec3 scale = decoded<Vec3>(*fieldValue(result.scene, id + ".transform.scale")) * std::max(radius, 0.05F);
        Result<Scene> placed = withField(result.scene, id + ".transform", Value::Object{{"scale", rounded(scale)}});
        if (placed) placed = withField(*placed, id + ".parent", Value(carrier));
        if (!placed) return placed.problems();
        result.scene = std::move(*placed);
    }
    return result;
}

}  // namespace covey
