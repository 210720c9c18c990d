#include "core/scene/resolve.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/scene/advice.h"
#include "core/scene/entity_links.h"
#include "core/scene/instantiate.h"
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
        for (const std::vector<Reference>& references : references_)
            for (const Reference& reference : references) checkExists(reference);
        if (!firstError(problems_)) instantiate(links_, entities_, *resolved, problems_);
        if (!firstError(problems_)) {
            for (const ResolvedEntity& entity : resolved->entities) checkRuns(*resolved, entity);
            advise(*resolved, problems_);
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

    void checkExists(const Reference& reference) {
        if (reference.name.empty() || reference.name.starts_with('#')) return;
        const std::optional<std::size_t> position = index_.positionOf(reference.name);
        if (!position)
            problems_.push_back({reference.where, missingEntityMessage(*scene_, reference.name, problems_)});
        else if (reference.kind == TextKind::Path && !entities_[*position].components->path)
            problems_.push_back(
                {reference.where, fmt::format("\"{}\" has no path; name an entity with one", reference.name)});
    }

    void checkRuns(const ResolvedScene& resolved, const ResolvedEntity& entity) {
        for (const auto& [where, kind, name] : references_[index_.positionOf(entity.sourceId()).value_or(0)]) {
            if (name.empty()) {
                problems_.push_back({where, "none is chosen, so this has no effect", Severity::Warning});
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
