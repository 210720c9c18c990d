#include "core/scene/resolve.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include <map>
#include "core/scene/advice.h"
#include "core/scene/entity_links.h"
#include "core/scene/instantiate.h"
#include "core/scene/item_names.h"
#include "core/scene/machine_advice.h"
#include "core/scene/scene_json.h"
#include "core/schema/record_reader.h"
#include "core/schema/spelling.h"

namespace covey {
namespace {

class Resolver {
public:
    explicit Resolver(const Scene& scene) : scene_(&scene), index_(scene) {}

    Result<std::shared_ptr<const ResolvedScene>> run() {
        auto resolved = std::make_shared<ResolvedScene>();
        for (const Value::Member& member : scene_->unknownKeys) {
            // Text editors read "$schema" to complete and check the file.
            if (member.key == "$schema") continue;
            problems_.push_back({member.key, unknownKeyMessage(member.key, topLevelKeys), Severity::Warning});
        }
        RecordReader settingsReader(std::string(settingsId), problems_);
        resolved->settings = settingsReader.read<Settings>(scene_->settings);
        resolved->startKey = settingsReader.startKey();

        links_ = linkEntities(*scene_, index_, problems_);
        for (const Entity& entity : scene_->entities) written_.push_back(index_.components(entity));
        for (std::size_t position = 0; position < links_.size(); ++position) readComponents(position);
        for (std::size_t position = 0; position < links_.size(); ++position)
            for (const Reference& reference : references_[position]) checkExists(position, reference);
        findSpawned();
        if (!firstError(problems_)) instantiate(links_, entities_, *resolved, problems_);
        if (!firstError(problems_)) {
            for (const ResolvedEntity& entity : resolved->entities) checkRuns(*resolved, entity);
            advise(*resolved, problems_);
            adviseOnMachines(*resolved, problems_);
        }
        dropRepeats();
        if (firstError(problems_)) return std::move(problems_);
        return {std::move(resolved), std::move(problems_)};
    }

private:
    void readComponents(std::size_t position) {
        RecordReader reader(links_[position].path, problems_,
                            [&](std::string_view name) { return property(position, name); });
        auto components = std::make_shared<const Components>(reader.read<Components>(written_[position]));
        entities_.push_back({std::move(components), reader.startKey()});
        references_.push_back(reader.references());
    }

    std::optional<double> property(std::size_t position, std::string_view name) const {
        for (std::optional<std::size_t> at = position; at; at = links_[*at].parent)
            if (const Value* found = findItem(written_[*at]["properties"]["values"], name))
                return (*found)["value"].number();
        return std::nullopt;
    }

    void checkExists(std::size_t asker, const Reference& reference) {
        if (reference.name.empty() || reference.kind == TextKind::Event) return;
        if (namesItem(reference.kind))
            checkItem(asker, reference);
        else if (!reference.name.starts_with('#'))
            checkEntity(reference);
    }

    void checkEntity(const Reference& reference) {
        const auto fail = [&](std::string_view fault) {
            problems_.push_back({reference.where, fmt::format("\"{}\" {}", reference.name, fault)});
        };
        const std::optional<std::size_t> position = index_.positionOf(reference.name);
        const std::string_view needed = componentNeededBy(reference.kind);
        if (!position)
            problems_.push_back({reference.where, missingEntityMessage(*scene_, reference.name, problems_)});
        else if (!needed.empty() && !written_[*position][needed].isObject())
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
            names = itemNames(reference.kind, written_[asker], *scene_);
            std::ranges::sort(names);
        }
        if (std::ranges::binary_search(names, reference.name)) return;
        std::string_view thing = "state";
        if (reference.kind == TextKind::Goal) thing = "goal";
        if (reference.kind == TextKind::Counter) thing = "counter";
        if (reference.kind == TextKind::Button) thing = "button";
        const bool isOwn = namesOwnItem(reference.kind);
        problems_.push_back(
            {reference.where,
             fmt::format("{} {} with the id \"{}\"{}", isOwn ? "this entity has no" : "no entity has a", thing,
                         reference.name,
                         suggestion(reference.name, std::vector<std::string_view>(names.begin(), names.end()))),
             isOwn ? Severity::Error : Severity::Warning});
    }

    void findSpawned() {
        for (const std::vector<Reference>& references : references_)
            for (const Reference& reference : references)
                if (const auto position = index_.positionOf(reference.name);
                    position && reference.kind == TextKind::Template)
                    entities_[*position].isSpawned = true;
    }

    void checkRuns(const ResolvedScene& resolved, const ResolvedEntity& entity) {
        for (const auto& [where, kind, name, isOptional] :
             references_[index_.positionOf(entity.sourceId()).value_or(0)]) {
            if (name.empty()) {
                if (!isOptional)
                    problems_.push_back({where, "none is chosen; choose one, or remove this", Severity::Warning});
            } else if (namesItem(kind) || kind == TextKind::Event) {
                continue;
            } else if (name.starts_with('#')) {
                if (!resolved.tagged.contains(name.substr(1)))
                    problems_.push_back(
                        {where, fmt::format("no entity has the tag \"{}\"", name.substr(1)), Severity::Warning});
            } else if (!resolved.lookUp(entity, name)) {
                problems_.push_back(
                    {where, fmt::format("\"{}\" is a template or part of one, so it does not run; name an "
                                        "entity that is based on it, or a tag",
                                        name)});
            }
        }
    }

    /// A mistake in a template shows in all that are based on it, and is reported once, where it is written.
    void dropRepeats() {
        std::set<std::pair<std::string, std::string>> reported;
        for (const Problem& problem : problems_) reported.emplace(problem.where, problem.message);
        std::set<std::pair<std::string, std::string>> kept;
        std::erase_if(problems_, [&](const Problem& problem) {
            const std::size_t dot = std::min(problem.where.find('.'), problem.where.size());
            const auto position = index_.positionOf(std::string_view(problem.where).substr(0, dot));
            const auto base = position ? links_[*position].base : std::nullopt;
            if (base && reported.contains({links_[*base].path + problem.where.substr(dot), problem.message}))
                return true;
            return !kept.emplace(problem.where, problem.message).second;
        });
    }

    const Scene* scene_;
    SceneIndex index_;
    Problems problems_;
    // These four go by position in the scene.
    std::vector<EntityLinks> links_;
    std::vector<Value> written_;
    std::vector<TypedEntity> entities_;
    std::vector<std::vector<Reference>> references_;
    /// Sorted, by kind and by the position of the entity whose own they are.
    std::map<std::pair<TextKind, std::size_t>, std::vector<std::string>> itemNames_;
};

}  // namespace

Result<std::shared_ptr<const ResolvedScene>> resolve(const Scene& scene) { return Resolver(scene).run(); }

Result<LoadedScene> loadScene(std::string_view text) {
    Result<SceneText> parsed = parseScene(text);
    if (!parsed) return parsed.problems();
    const auto resolved = resolve(parsed->scene);
    if (!resolved) return resolved.problems();
    return {LoadedScene{std::move(parsed->scene), *resolved, parsed->hadComments}, resolved.problems()};
}

}  // namespace covey
