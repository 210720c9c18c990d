#include "core/scene/resolve/item_names.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/scene/components/state_machine.h"

namespace covey {
namespace {

const Value& listNamedBy(TextKind kind, const Value& components) {
    if (kind == TextKind::Goal) return components["behavior"]["goals"];
    if (kind == TextKind::Button) return components["controller"]["buttons"];
    if (kind == TextKind::Memory || kind == TextKind::Recalled) return components["stateMachine"]["memories"];
    return components["stateMachine"][kind == TextKind::Counter || kind == TextKind::Value ? "counters" : "states"];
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
    std::set<std::string> shared;  // Names that several items may have.
    if (kind == TextKind::StateOrAny) {
        for (const Value& state : listNamedBy(kind, components).items())
            for (const Value& group : state["groups"].items()) shared.insert('#' + group.text());
        names.emplace_back(anyState);
    } else if (kind == TextKind::Value) {
        for (const Value& rule : components["rules"]["rules"].items()) shared.insert(rule["fact"].text());
        shared.erase("");
    }
    names.insert(names.end(), shared.begin(), shared.end());
    for (const Value& item : listNamedBy(kind, components).items())
        names.push_back((kind == TextKind::Recalled ? "@" : "") + item["id"].text());
    return names;
}

bool keepsOwnValues(const Value& components) {
    return std::ranges::any_of(std::array{"agent", "spawner", "stateMachine", "rules"},
                               [&](const char* key) { return components[key].isObject(); });
}

std::optional<double> typicalValue(const Value& components, std::string_view name) {
    if (const Value* counter = findItem(components["stateMachine"]["counters"], name)) {
        const Value& start = (*counter)["start"];
        return (*counter)["max"].isNumber() ? (*counter)["max"].number()
                                            : (start.items().empty() ? start : start.items().back()).number();
    }
    const bool isFact = std::ranges::any_of(components["rules"]["rules"].items(), [&](const Value& rule) {
        return !name.empty() && rule["fact"].text() == name;
    });
    return isFact || (name == eventValueName && components["stateMachine"].isObject()) ? std::optional(1.0)
                                                                                       : std::nullopt;
}

}  // namespace covey
