#include "core/scene/resolve/resolve.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/base/sort.h"
#include "core/scene/directing/loop_timing.h"
#include "core/scene/lint/directing_lint.h"
#include "core/scene/lint/lint.h"
#include "core/scene/lint/machine_lint.h"
#include "core/scene/lint/rules_lint.h"
#include "core/scene/parameters/animate.h"
#include "core/scene/resolve/entity_links.h"
#include "core/scene/resolve/instantiate.h"
#include "core/scene/resolve/item_names.h"
#include "core/scene/resolve/template_problems.h"
#include "core/scene/resolve/totals.h"
#include "core/scene/scene_json.h"
#include "core/schema/problem_limit.h"
#include "core/schema/records/record_reader.h"
#include "core/schema/spelling.h"

namespace covey {

/// One entity's components, as they were read.
struct ResolveCache::Reading {
    std::vector<Entity> sources;  ///< All that this depends on: the entity, its ancestors, and their templates.
    TypedEntity typed;
    std::vector<Reference> references;
    Problems problems;
};

namespace {

/// What a field of this kind refers to.
std::string_view nounOf(TextKind kind) {
    switch (kind) {
        case TextKind::Event: return "event";
        case TextKind::Fact: return "fact";
        case TextKind::Template: return "template";
        case TextKind::Target: return "target";
        case TextKind::Path: return "path";
        case TextKind::Emitter: return "emitter";
        case TextKind::Sound: return "sound";
        case TextKind::Camera: return "camera";
        case TextKind::Volume: return "volume";
        case TextKind::Goal: return "goal";
        case TextKind::Counter: return "counter";
        case TextKind::Memory:
        case TextKind::Recalled: return "memory";
        case TextKind::Value: return "counter, fact or property";
        case TextKind::Button: return "button";
        default: return namesItem(kind) ? "state" : "entity";
    }
}

class Resolver {
public:
    Resolver(const Scene& scene, ResolveCache* cache) : scene_(&scene), cache_(cache), index_(scene) {}

    Result<std::shared_ptr<const ResolvedScene>> run(const std::vector<std::string>& spawned) {
        auto resolved = std::make_shared<ResolvedScene>();
        for (const Value::Member& member : scene_->unknownKeys) {
            if (Settings::descriptor().find(member.key)) {
                addIfRoom(problems_,
                          {member.key, R"(this has no effect here; move it into "settings")", Severity::Mistake});
                continue;
            }
            const Severity severity = severityOfUnknownKey(member.key, topLevelKeys);
            // Text editors read "$schema" to complete and check the file.
            if (member.key == "$schema" || !hasRoomFor(severity, problems_)) continue;
            problems_.push_back({member.key, unknownKeyMessage(member.key, topLevelKeys), severity});
        }
        RecordReader settingsReader(std::string(settingsId), problems_);
        resolved->settings = settingsReader.read<Settings>(scene_->settings);
        resolved->startKey = settingsReader.startKey();
        if (const std::optional<Animation>& animation = resolved->settings.animation)
            checkAnimation(*animation, Settings::descriptor(), scene_->settings, std::string(settingsId), problems_);

        links_ = linkEntities(*scene_, index_, problems_);
        if (!readEntities()) return listed();
        for (std::size_t position = 0; position < links_.size(); ++position)
            for (const Reference& reference : readings_[position]->references) checkExists(position, reference);
        findSpawned(spawned);
        if (!firstError(problems_)) instantiate(links_, entities_, *resolved, problems_);
        if (!firstError(problems_)) {
            for (const ResolvedEntity& entity : resolved->entities) checkRuns(*resolved, entity);
            checkTotals(
                resolved->entities.size(),
                [&](EntityIndex index) -> const ResolvedEntity& { return resolved->entities[index]; }, problems_);
            advise(*resolved, problems_);
            adviseOnMachines(*resolved, problems_);
            adviseOnRules(*resolved, problems_);
            adviseOnDirecting(*resolved, problems_);
            completeKeys(*resolved);
            if (resolved->settings.loop) planLoop(*resolved, problems_);
        }
        if (firstError(problems_)) return listed();
        return {std::move(resolved), listed()};
    }

private:
    using Reading = ResolveCache::Reading;

    const Value& written(std::size_t position) const { return *entities_[position].written; }

    std::vector<Entity> sourcesOf(std::size_t position) const {
        std::vector<Entity> sources;
        for (std::optional<std::size_t> at = position; at; at = links_[*at].parent)
            for (std::optional<std::size_t> base = at; base; base = links_[*base].base)
                sources.push_back(scene_->entities[*base]);
        return sources;
    }

    Problems listed() {
        const bool wasFull = !hasRoomFor(Severity::Warning, problems_);
        return abridged(movedToTemplates(std::move(problems_), *scene_), wasFull);
    }

    /// False if there were too many errors to go on.
    bool readEntities() {
        if (!hasRoomFor(Severity::Error, problems_)) return false;
        // A broken link or id changes what is read, without a change in any source.
        ResolveCache* cache = firstError(problems_) ? nullptr : cache_;
        readings_.resize(links_.size());
        entities_.reserve(links_.size());
        for (std::size_t position = 0; position < links_.size(); ++position) {
            const Entity& entity = scene_->entities[position];
            if (cache)
                if (const auto known = cache->readings.find(&entity.json());
                    known != cache->readings.end() && known->second->sources == sourcesOf(position))
                    readings_[position] = known->second;
            entities_.push_back(readings_[position]
                                    ? readings_[position]->typed
                                    : TypedEntity{.written = std::make_shared<const Value>(index_.components(entity))});
        }
        if (cache) std::erase_if(cache->readings, [](const auto& known) { return known.second.use_count() == 1; });
        for (std::size_t position = 0; position < links_.size(); ++position) {
            if (readings_[position]) {
                for (const Problem& problem : readings_[position]->problems) addIfRoom(problems_, problem);
            } else {
                readings_[position] = readComponents(position, cache != nullptr);
                entities_[position] = readings_[position]->typed;
                // With no room left, it may lack some of its problems.
                if (cache && hasRoomFor(Severity::Warning, problems_))
                    cache->readings[&scene_->entities[position].json()] = readings_[position];
            }
            if (!hasRoomFor(Severity::Error, problems_)) return false;
        }
        return true;
    }

    std::shared_ptr<const Reading> readComponents(std::size_t position, bool isCached) {
        auto reading = std::make_shared<Reading>();
        const auto problemsBefore = std::ssize(problems_);
        RecordReader reader(
            links_[position].path, problems_, [&](std::string_view name) { return namedNumber(position, name); },
            [&] { return numberNames(position); });
        const auto components = std::make_shared<const Components>(reader.read<Components>(written(position)));
        if (const std::optional<Animation>& animation = components->animation)
            checkAnimation(*animation, Components::descriptor(), written(position), links_[position].path, problems_);
        reading->typed = {components, reader.startKey(), entities_[position].written, reader.motionKey()};
        std::vector<PropertyUse> uses = reader.propertyUses();
        for (const Reference& reference : reader.references())
            if (const auto named =
                    reference.kind == TextKind::Value ? namedNumber(position, reference.name) : std::nullopt)
                uses.push_back({{reference.name}, {}, *named});
        for (PropertyUse& use : uses)
            use.owner = links_[ownerOfProperty(position, use.name).value_or(position)].header.id;
        if (!uses.empty())
            reading->typed.propertyUses = std::make_shared<const std::vector<PropertyUse>>(std::move(uses));
        reading->references = reader.references();
        if (isCached) {
            reading->sources = sourcesOf(position);
            reading->problems.assign(problems_.begin() + problemsBefore, problems_.end());
        }
        return reading;
    }

    const Value* ownProperty(std::size_t position, std::string_view name) const {
        return findItem(written(position)["properties"]["values"], name);
    }

    std::optional<std::size_t> ownerOfProperty(std::size_t position, std::string_view name) const {
        std::optional<std::size_t> at = position;
        while (at && !ownProperty(*at, name)) at = links_[*at].parent;
        return at;
    }

    /// What "$name" means to the entity: a property, or else a counter or a fact.
    std::optional<NamedNumber> namedNumber(std::size_t position, std::string_view name) const {
        if (const std::optional<std::size_t> owner = ownerOfProperty(position, name))
            return NamedNumber{(*ownProperty(*owner, name))["value"].number()};
        std::optional<std::size_t> mind = position;
        while (mind && !keepsOwnValues(written(*mind))) mind = links_[*mind].parent;
        const std::optional<double> typical = mind ? typicalValue(written(*mind), name) : std::nullopt;
        return typical ? std::optional(NamedNumber{*typical, true}) : std::nullopt;
    }

    /// What may follow a "$" in the entity, for a message to offer.
    std::vector<std::string> numberNames(std::size_t position) const {
        std::vector<std::string> names;
        // Each offer reads every name, so a file full of mistakes gets them only for the first few.
        if (problems_.size() >= 20) return names;
        for (std::optional<std::size_t> at = position; at; at = links_[*at].parent) {
            for (const Value& item : written(*at)["properties"]["values"].items()) names.push_back(item["id"].text());
            for (std::string& name : itemNames(TextKind::Value, written(*at), *scene_))
                if (namedNumber(position, name)) names.push_back(std::move(name));
        }
        return names;
    }

    void checkExists(std::size_t asker, const Reference& reference) {
        if (reference.name.empty() || !isReference(reference.kind)) return;
        if (reference.kind == TextKind::Value && namedNumber(asker, reference.name)) return;
        if (namesItem(reference.kind))
            checkItem(asker, reference);
        else if (!reference.name.starts_with('#'))
            checkEntity(reference);
    }

    void checkEntity(const Reference& reference) {
        const auto fail = [&](std::string_view fault) {
            addIfRoom(problems_, {reference.where, fmt::format("\"{}\" {}", reference.name, fault)});
        };
        const std::optional<std::size_t> position = index_.positionOf(reference.name);
        const std::string_view needed = componentNeededBy(reference.kind);
        if (!position)
            addIfRoom(problems_, {reference.where, missingEntityMessage(*scene_, reference.name, problems_)});
        else if (!needed.empty() && !written(*position)[needed].isObject())
            fail(fmt::format("has no {}; name an entity with one", needed));
        else if (reference.kind == TextKind::Template && !links_[*position].header.isTemplate)
            fail(R"(is not a template; give it "template": true)");
        else if (reference.kind == TextKind::Template && !entities_[*position].components->hasMembers())
            fail("has nothing to spawn; give it an agent or a spawner");
    }

    /// What another entity lacks is only a warning, so that it can be edited by itself.
    void checkItem(std::size_t asker, const Reference& reference) {
        const auto [known, isNew] = itemNames_.try_emplace({reference.kind, namesOwnItem(reference.kind) ? asker : 0});
        std::vector<std::string>& names = known->second;
        if (isNew) {
            names = itemNames(reference.kind, written(asker), *scene_);
            sortRange(names);
        }
        if (std::ranges::binary_search(names, reference.name)) return;
        if (reference.name.starts_with('#')) {
            addIfRoom(problems_,
                      {reference.where, fmt::format("no state is in the group \"{}\"", reference.name.substr(1)),
                       Severity::Warning});
            return;
        }
        const std::string_view thing = nounOf(reference.kind);
        const bool isOwn = namesOwnItem(reference.kind);
        // Each offer reads every name, so of a long list a file full of mistakes gets them only for the first few.
        std::vector<std::string_view> offered;
        if (names.size() < 100 || problems_.size() < 20) offered.assign(names.begin(), names.end());
        addIfRoom(problems_,
                  {reference.where,
                   fmt::format("{} {} with the id \"{}\"{}", isOwn ? "this entity has no" : "no entity has a", thing,
                               reference.name, suggestion(reference.name, offered)),
                   isOwn ? Severity::Error : Severity::Warning});
    }

    void findSpawned(const std::vector<std::string>& ids) {
        for (const std::string& id : ids)
            if (const auto position = index_.positionOf(id); position && links_[*position].header.isTemplate)
                entities_[*position].isSpawned = true;
        for (const std::shared_ptr<const Reading>& reading : readings_)
            for (const Reference& reference : reading->references)
                if (const auto position = index_.positionOf(reference.name);
                    position && reference.kind == TextKind::Template)
                    entities_[*position].isSpawned = true;
    }

    /// Adds to the motion's keys what is only visual in most scenes.
    void completeKeys(ResolvedScene& resolved) const {
        const bool goesByFrame = std::ranges::any_of(readings_, [](const std::shared_ptr<const Reading>& reading) {
            return std::ranges::count(reading->references, TextKind::Camera, &Reference::kind) > 0;
        });
        Hash motion;
        motion.add(resolved.motionKey);
        const float aspect = resolved.settings.aspect();
        for (const ResolvedEntity& entity : resolved.entities)
            if (const std::optional<Camera>& lens = entity->camera; lens && goesByFrame)
                motion.add(lens->projection).add(lens->halfHeight(aspect)).add(lens->height).add(aspect);
        for (const ResolvedEntity& entity : resolved.entities) {
            const std::optional<Appearance>& look = entity->appearance;
            if (const Agent agent = entity->agent.value_or(Agent{}); !look || !agent.isWalker() || agent.height)
                continue;
            motion.add(entity->walkerHeight());
            if (look->model.empty()) continue;
            motion.addText(look->model).addText(look->node).add(look->fit).add(look->scale).add(look->forward);
            for (const std::string& node : look->hiddenNodes) motion.addText(node);
        }
        resolved.simulationKey = motion.add(goesByFrame ? resolved.camera.value_or(0) : 0).value();
        for (const ResolvedEntity& entity : resolved.entities)
            if (const std::optional<Layers>& layers = entity->layers)
                for (const Layer& layer : layers->layers)
                    if (layer.delay > 0 && !layer.muted)
                        motion.addText(entity.id).add(layer.delay).addBytes(std::as_bytes(std::span(layer.members)));
        resolved.motionKey = motion.value();
    }

    void checkRuns(const ResolvedScene& resolved, const ResolvedEntity& entity) {
        for (const auto& [where, kind, name, isOptional] :
             readings_[index_.positionOf(entity.sourceId()).value_or(0)]->references) {
            if (name.empty()) {
                if (!isOptional)
                    addIfRoom(problems_, {where, fmt::format("no {} is named; name one, or remove this", nounOf(kind)),
                                          Severity::Warning});
            } else if (namesItem(kind) || !isReference(kind)) {
                continue;
            } else if (name.starts_with('#')) {
                if (!resolved.tagged.contains(name.substr(1)))
                    addIfRoom(problems_,
                              {where, fmt::format("no entity has the tag \"{}\"", name.substr(1)), Severity::Warning});
            } else if (!resolved.lookUp(entity, name)) {
                addIfRoom(problems_,
                          {where, fmt::format("\"{}\" is a template or part of one, so it does not run; name an "
                                              "entity that is based on it, or a tag",
                                              name)});
            }
        }
    }

    const Scene* scene_;
    ResolveCache* cache_;
    SceneIndex index_;
    Problems problems_;
    // These three go by position in the scene.
    std::vector<EntityLinks> links_;

    std::vector<TypedEntity> entities_;
    std::vector<std::shared_ptr<const Reading>> readings_;
    /// Sorted, by kind and by the position of the entity whose own they are.
    std::map<std::pair<TextKind, std::size_t>, std::vector<std::string>> itemNames_;
};

}  // namespace

Result<std::shared_ptr<const ResolvedScene>> resolve(const Scene& scene, ResolveCache* cache,
                                                     const std::vector<std::string>& spawned) {
    return Resolver(scene, cache).run(spawned);
}

Result<LoadedScene> loadScene(std::string_view text) {
    Result<SceneText> parsed = parseScene(text);
    if (!parsed) return parsed.problems();
    const auto resolved = resolve(parsed->scene);
    if (!resolved) return resolved.problems();
    return {LoadedScene{std::move(parsed->scene), *resolved, parsed->hadComments}, resolved.problems()};
}

}  // namespace covey
