#include "core/sim/compile/linker.h"

#include <algorithm>

namespace covey {

template <class List>
std::size_t Linker::roster(const FlockPlan& asker, std::string key, const List& list) {
    const auto [known, isNew] = rosters_.try_emplace(std::move(key), plan_->rosters.size());
    if (isNew) plan_->rosters.push_back({list()});
    constexpr std::size_t many = 1000;
    plan_->rosters[known->second].askers += entityOf(asker).isSpawned ? many : entityOf(asker)->members();
    return known->second;
}

std::size_t Linker::target(const FlockPlan& asker, const std::string& name) {
    const std::optional<EntityIndex> found = scene().lookUp(entityOf(asker), name);
    if (found && plan_->flockOf[*found]) return agents(asker, {&name, 1});
    return roster(asker, "target " + keyOf(asker, {&name, 1}), [&] { return scene().named(entityOf(asker), name); });
}

std::size_t Linker::agents(const FlockPlan& asker, std::span<const std::string> among) {
    const std::string key = among.empty() ? entityOf(asker).id + ' ' : keyOf(asker, among);
    return roster(asker, "agents " + key, [&] { return agentsAmong(asker, among); });
}

std::size_t Linker::allAgents(const FlockPlan& asker) {
    return roster(asker, "all", [&] {
        std::vector<EntityIndex> all(plan_->flocks.size());
        std::ranges::transform(plan_->flocks, all.begin(), &FlockPlan::entity);
        return all;
    });
}

std::size_t Linker::crowd(FlockPlan& asker, std::span<const std::string> among, std::optional<float> cellSize) {
    std::string key = among.empty() ? "own:" + entityOf(asker).id : keyOf(asker, among);
    const auto [known, isNew] = crowds_.try_emplace({std::move(key), cellSize}, plan_->crowds.size());
    if (!isNew) return known->second;
    CrowdPlan& crowd = plan_->crowds.emplace_back(CrowdPlan{{}, cellSize});
    for (const EntityIndex entity : agentsAmong(asker, among))
        crowd.flocks.push_back(plan_->flockOf[entity].value_or(0));
    crowd.isOwn = among.empty() && cellSize && *cellSize < everywhere && !asker.ownCrowd;
    if (crowd.isOwn) asker.ownCrowd = known->second;
    return known->second;
}

std::size_t Linker::remember(FlockPlan& flock, const std::string& key, float initial) {
    const auto position = std::size_t(std::ranges::find(flock.memories, key, &Memory::key) - flock.memories.begin());
    if (position == flock.memories.size()) flock.memories.push_back({key, initial});
    return Members::firstMemory + position;
}

std::string Linker::keyOf(const FlockPlan& asker, std::span<const std::string> names) const {
    std::string key;
    for (const std::string& name : names) {
        const std::optional<EntityIndex> found = scene().lookUp(entityOf(asker), name);
        key += (found ? scene().entities[*found].id : name) + ' ';
    }
    return key;
}

std::vector<EntityIndex> Linker::agentsAmong(const FlockPlan& asker, std::span<const std::string> among) const {
    if (among.empty()) return {asker.entity};
    std::vector<EntityIndex> entities;
    for (const std::string& name : among)
        for (const EntityIndex named : scene().named(entityOf(asker), name))
            if (plan_->flockOf[named]) entities.push_back(named);
    std::ranges::sort(entities);
    entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
    return entities;
}

}  // namespace covey
