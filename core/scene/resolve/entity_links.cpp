#include "core/scene/resolve/entity_links.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/scene/components.h"
#include "core/schema/problem_limit.h"
#include "core/schema/records/record_reader.h"
#include "core/schema/spelling.h"

namespace covey {
namespace {

using Link = std::optional<std::size_t> EntityLinks::*;

void checkId(const EntityLinks& entity, std::size_t position, const SceneIndex& index, Problems& problems) {
    const std::string& id = entity.header.id;
    if (id == settingsId) {
        addIfRoom(problems, {entity.path + ".id", "the id \"settings\" is reserved; choose another"});
    } else if (const auto first = index.positionOf(id); first && *first != position) {
        addIfRoom(problems, {entity.path + ".id",
                             fmt::format("duplicate id: entities {} and {} are both \"{}\"; give each its own", *first,
                                         position, id)});
    }
}

/// Reports and cuts each link that leads back to where it started, or on for too long.
void cutCycles(std::vector<EntityLinks>& entities, Link link, std::string_view key, Problems& problems) {
    const auto next = [&](std::optional<std::size_t> at) { return at ? entities[*at].*link : std::nullopt; };
    const auto cut = [&](EntityLinks& entity, std::string message) {
        addIfRoom(problems, {fmt::format("{}.{}", entity.path, key), std::move(message)});
        (entity.*link).reset();
    };
    for (std::size_t start = 0; start < entities.size(); ++start) {
        std::optional<std::size_t> at = next(start);
        for (std::size_t depth = 0; at && at != start && depth < maxLinkDepth; ++depth) at = next(at);
        if (at != start) continue;
        std::string cycle = entities[start].path;
        for (at = next(start); at && at != start; at = next(at)) cycle += " -> " + entities[*at].path;
        cut(entities[start],
            fmt::format("this makes a cycle, {} -> {}; remove one {}", cycle, entities[start].path, key));
    }
    for (EntityLinks& entity : entities) {
        std::optional<std::size_t> at = entity.*link;
        for (std::size_t depth = 0; at && depth < maxLinkDepth; ++depth) at = next(at);
        if (at) cut(entity, fmt::format("the chain is a cycle or more than {} long; shorten it", maxLinkDepth));
    }
}

}  // namespace

std::string missingEntityMessage(const Scene& scene, std::string_view id, const Problems& problemsSoFar) {
    std::string message = fmt::format("there is no entity with the id \"{}\"", id);
    // Each offer reads every id, so a file full of mistakes gets them only for the first few.
    if (problemsSoFar.size() > 20) return message;
    std::vector<std::string_view> ids;
    for (const Entity& entity : scene.entities)
        if (!entity.id().empty()) ids.emplace_back(entity.id());
    return message + suggestion(id, ids);
}

std::vector<EntityLinks> linkEntities(const Scene& scene, const SceneIndex& index, Problems& problems) {
    std::vector<EntityLinks> entities(scene.entities.size());
    for (std::size_t position = 0; position < entities.size(); ++position) {
        const Entity& written = scene.entities[position];
        EntityLinks& entity = entities[position];
        const bool goesById = isId(written.id()) && written.id() != settingsId;
        entity.path = goesById ? written.id() : fmt::format("entities.{}", position);
        const std::size_t firstOwn = problems.size();
        entity.header = RecordReader(entity.path, problems).read<EntityHeader>(written.json(), "components");
        for (Problem& problem : std::span(problems).subspan(firstOwn))
            if (const std::string key = problem.where.substr(std::min(entity.path.size() + 1, problem.where.size()));
                Components::descriptor().find(key) && written.json()[key].isObject())
                problem = {problem.where, R"(this has no effect here; move it into "components")", Severity::Mistake};
        checkId(entity, position, index, problems);

        const auto follow = [&](const std::string& id, std::string_view key) {
            const std::optional<std::size_t> found = index.positionOf(id);
            if (!found && !id.empty())
                addIfRoom(problems,
                          {fmt::format("{}.{}", entity.path, key), missingEntityMessage(scene, id, problems)});
            return found;
        };
        entity.parent = follow(entity.header.parent, "parent");
        entity.base = follow(entity.header.basedOn, "basedOn");
        if (entity.base && !scene.entities[*entity.base].isTemplate())
            addIfRoom(problems,
                      {entity.path + ".basedOn",
                       fmt::format(R"("{}" is not a template; give it "template": true)", entity.header.basedOn)});
    }
    cutCycles(entities, &EntityLinks::parent, "parent", problems);
    cutCycles(entities, &EntityLinks::base, "basedOn", problems);
    for (std::size_t position = 0; position < entities.size(); ++position)
        if (const auto parent = entities[position].parent) entities[*parent].children.push_back(position);
    return entities;
}

}  // namespace covey
