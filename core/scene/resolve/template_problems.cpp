#include "core/scene/resolve/template_problems.h"

#include <set>

#include "core/scene/scene_index.h"
#include "core/schema/fields/field.h"
#include "core/schema/records/field_path.h"

namespace covey {
namespace {

/// How many of the steps lead to something that the entity itself has written.
std::size_t stepsWritten(const Entity& entity, PathSteps steps) {
    const Value* at = &entity.components();
    for (std::size_t step = 0; step < steps.size(); ++step) {
        const Value* next = at->isArray() ? findItem(*at, steps[step]) : at->find(steps[step]);
        if (const auto position = positionOf(steps[step]); !next && position && *position < at->items().size())
            next = &at->items()[*position];
        if (!next) return step;
        at = next;
    }
    return steps.size();
}

/// Of the entity and its templates, the nearest one that writes the most of the path.
const Entity& writerOf(const Entity& entity, PathSteps steps, const SceneIndex& index) {
    const Entity* writer = &entity;
    const Entity* base = index.find(entity.basedOn());
    for (std::size_t depth = 0; base && depth < maxLinkDepth; base = index.find(base->basedOn()), ++depth)
        if (stepsWritten(*base, steps) > stepsWritten(*writer, steps)) writer = base;
    return *writer;
}

}  // namespace

Problems movedToTemplates(Problems problems, const Scene& scene) {
    using Listed = std::set<std::pair<std::string, std::string>>;
    const SceneIndex index(scene);
    Listed reported;
    for (const Problem& problem : problems) reported.emplace(problem.where, problem.message);
    Listed seen;
    Problems kept;
    for (Problem& problem : problems) {
        const std::string id = problem.where.substr(0, problem.where.find('.'));
        if (const Entity* entity = index.find(id); entity && !entity->basedOn().empty()) {
            const std::string field = problem.where.substr(id.size());
            // Templates that are based on each other must each keep that error.
            if (field != ".basedOn" && reported.contains({entity->basedOn() + field, problem.message})) continue;
            const FieldPath steps = splitPath(problem.where);
            if (problem.severity != Severity::Error)
                problem.where = writerOf(*entity, PathSteps(steps).subspan(1), index).id() + field;
        }
        if (seen.emplace(problem.where, problem.message).second) kept.push_back(std::move(problem));
    }
    return kept;
}

}  // namespace covey
