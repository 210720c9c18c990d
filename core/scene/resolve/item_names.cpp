#include "core/scene/resolve/item_names.h"

#include <set>

namespace covey {
namespace {

const Value& listNamedBy(TextKind kind, const Value& components) {
    if (kind == TextKind::Goal) return components["behavior"]["goals"];
    if (kind == TextKind::Button) return components["controller"]["buttons"];
    return components["stateMachine"][kind == TextKind::Counter ? "counters" : "states"];
}

}  // namespace

std::vector<std::string> itemNames(TextKind kind, const Value& components, const Scene& scene) {
    if (!namesOwnItem(kind)) {
        std::set<std::string> all;
        for (const Entity& entity : scene.entities)
            for (const Value& item : listNamedBy(kind, entity.components()).items()) all.insert(item["id"].text());
        return {all.begin(), all.end()};
    }
    std::vector<std::string> names;
    if (kind == TextKind::StateOrAny) names.emplace_back(anyState);
    for (const Value& item : listNamedBy(kind, components).items()) names.push_back(item["id"].text());
    return names;
}

}  // namespace covey
