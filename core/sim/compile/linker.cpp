#include "core/sim/compile/linker.h"

#include <fmt/format.h>

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

template <class List>
std::size_t Linker::targetIndex(std::string key, const List& list) {
    const auto [known, isNew] = targetIndexes_.try_emplace(std::move(key), plan_->targetIndexes.size());
    if (isNew) plan_->targetIndexes.push_back({list()});
    constexpr std::size_t many = 1000;
    plan_->targetIndexes[known->second].askers += entity().isSpawned ? many : entity()->members();
    return askedIndexes_.emplace_back(known->second);
}

std::size_t Linker::target(const std::string& name) {
    const std::optional<EntityIndex> found = scene().lookUp(entity(), name);
    if (found && plan_->flockOf[*found]) return agents({&name, 1});
    return targetIndex("target " + meaningOf({&name, 1}), [&] { return scene().named(entity(), name); });
}

std::size_t Linker::agents(std::span<const std::string> among) {
    return targetIndex("agents " + (among.empty() ? entity().id + ' ' : meaningOf(among)),
                       [&] { return agentsAmong(among); });
}

std::size_t Linker::allAgents() {
    return targetIndex("all", [&] {
        std::vector<EntityIndex> all(plan_->flocks.size());
        std::ranges::transform(plan_->flocks, all.begin(), &FlockPlan::entity);
        return all;
    });
}

std::size_t Linker::group(std::span<const std::string> among) {
    const auto [found, isNew] =
        groups_.try_emplace(among.empty() ? "own:" + entity().id : meaningOf(among), plan_->groups.size());
    if (isNew) {
        std::vector<std::size_t>& flocks = plan_->groups.emplace_back();
        for (const EntityIndex named : agentsAmong(among)) flocks.push_back(known(plan_->flockOf[named]));
    }
    return found->second;
}

std::size_t Linker::route(EntityIndex path, bool isForward) {
    return plan_->routes.try_emplace({path, isForward, entity()->agent.value_or(Agent{}).plane}, plan_->routes.size())
        .first->second;
}

std::optional<Column<double>> Linker::counter(const std::string& id) {
    const std::vector<Counter>& counters = known(entity()->stateMachine).counters;
    const auto found = std::ranges::find(counters, id, &Counter::id);
    if (found == counters.end()) return std::nullopt;
    const auto position = std::size_t(found - counters.begin());
    return flock_->counters.try_emplace(position, column<double>("counter " + id, found->start)).first->second;
}

Column<bool> Linker::switchOf(EntityIndex owner, Switchable component) {
    return plan_->switches[{owner, component}] =
               column(fmt::format("switch {} {}", plan_->idOf(owner), int(component)), true);
}

void Linker::addToCrowd(std::size_t targetIndex) {
    plan_->crowd.push_back(known(plan_->flockOf[flock_->entity]));
    if (!crowdIndexes_.insert(targetIndex).second) return;
    for (const EntityIndex entity : plan_->targetIndexes[targetIndex].entities)
        plan_->crowd.push_back(known(plan_->flockOf[entity]));
}

void Linker::needFacing() {
    columns().facing = column<Facing>("facing");
    columns().facingRequest = column<FacingRequest>("facing request", {}, Reset::EachTick);
}

std::string Linker::meaningOf(std::span<const std::string> names) const {
    std::string key;
    for (const std::string& name : names) {
        const std::optional<EntityIndex> found = scene().lookUp(entity(), name);
        key += (found ? plan_->idOf(*found) : name) + ' ';
    }
    return key;
}

std::vector<EntityIndex> Linker::agentsAmong(std::span<const std::string> among) const {
    if (among.empty()) return {flock_->entity};
    std::vector<EntityIndex> entities;
    for (const std::string& name : among)
        for (const EntityIndex named : scene().named(entity(), name))
            if (plan_->flockOf[named]) entities.push_back(named);
    std::ranges::sort(entities);
    entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
    return entities;
}

}  // namespace covey
