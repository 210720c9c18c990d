#include "core/scene/lint/rules_lint.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/scene/resolve/resolved_scene.h"
#include "core/schema/fields/field.h"
#include "core/schema/problem_limit.h"

namespace covey {
namespace {

/// Looks for a name that two of an entity's counters, facts and properties have.
void checkValueNames(const ResolvedScene& scene, EntityIndex index, Problems& problems) {
    const ResolvedEntity& entity = scene.entities[index];
    const auto checkProperties = [&](const std::string& where, const std::string& name) {
        std::optional<EntityIndex> at = index;
        while (at && !findItem((*scene.entities[*at].written)["properties"]["values"], name))
            at = scene.entities[*at].parent;
        if (at)
            addIfRoom(
                problems,
                {where, fmt::format(R"(a property has this name too, so "${}" means the property; rename one)", name),
                 Severity::Warning});
    };
    std::set<std::string_view> counters;
    if (const std::optional<StateMachine>& machine = entity->stateMachine) {
        for (const Counter& counter : machine->counters) {
            counters.insert(counter.id);
            checkProperties(fmt::format("{}.stateMachine.counters.{}.id", entity.sourceId(), counter.id), counter.id);
        }
    }
    if (const std::optional<Rules>& rules = entity->rules) {
        for (const Rule& rule : rules->rules) {
            const std::string where = fmt::format("{}.rules.rules.{}.fact", entity.sourceId(), rule.id);
            if (counters.contains(rule.fact))
                addIfRoom(problems, {where, "a counter has this name; give the fact its own"});
            checkProperties(where, rule.fact);
        }
    }
}

/// Every fact starts a tick at 0, so the order of the rules matters. `written` is the same list as the file has it.
void checkRules(const std::vector<Rule>& rules, const Value& written, const std::string& path, Problems& problems) {
    const auto warn = [&](const std::string& where, std::string message) {
        addIfRoom(problems, {path + '.' + where, std::move(message), Severity::Warning});
    };
    std::set<std::string> facts;
    for (const Rule& rule : rules) facts.insert(rule.fact);
    facts.erase("");
    std::set<std::string> raised;
    for (const Rule& rule : rules) {
        const Value* own = findItem(written, rule.id);
        if (!own || rule.hasUnknownTerm) continue;
        const Value::Array& terms = (*own)["when"].items();
        for (std::size_t at = 0; at < std::min(rule.when.size(), terms.size()); ++at) {
            const Item<TermBase>& term = rule.when[at];
            const std::string where = fmt::format("{}.when.{}", rule.id, at);
            const std::string read = term.textOf(TextKind::Value);
            if (facts.contains(read) && !raised.contains(read))
                warn(where + ".name",
                     fmt::format("no earlier rule adds to \"{}\", so it is always 0 here; move this rule down", read));
            const bool isShare = facts.contains(read) || term.descriptor().key == "visibility";
            const bool isFixed = !terms[at]["from"].isText() && !terms[at]["to"].isText();
            if (isShare && isFixed && term->truthOf(0) == term->truthOf(1))
                warn(where + ".from",
                     "this measures from 0 to 1, so it never reaches the ramp; put from and to between those");
        }
        if (rule.grade >= 0 || (*own)["grade"].isText())
            raised.insert(rule.fact);
        else if (facts.contains(rule.fact) && !raised.contains(rule.fact))
            warn(rule.id + ".grade",
                 fmt::format("no earlier rule adds to \"{}\", so there is nothing to take away; move this rule down",
                             rule.fact));
    }
}

}  // namespace

void adviseOnRules(const ResolvedScene& scene, Problems& problems) {
    for (EntityIndex index = 0; index < scene.entities.size(); ++index) {
        checkValueNames(scene, index, problems);
        const ResolvedEntity& entity = scene.entities[index];
        if (const std::optional<Rules>& rules = entity->rules)
            checkRules(rules->rules, (*entity.written)["rules"]["rules"],
                       fmt::format("{}.rules.rules", entity.sourceId()), problems);
    }
}

}  // namespace covey
