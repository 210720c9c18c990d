#include "core/sim/compile/linker.h"

#include <fmt/format.h>

#include "core/base/sort.h"
#include "core/schema/fields/descriptor_builder.h"

namespace covey {

namespace {

template <class Item>
std::optional<std::size_t> positionOfId(const std::vector<Item>& items, std::string_view id) {
    const auto found = std::ranges::find(items, id, &Item::id);
    return found == items.end() ? std::nullopt : std::optional(std::size_t(found - items.begin()));
}

}  // namespace

template <class List>
std::size_t Linker::targetIndex(std::string key, const List& list) {
    const auto [known, isNew] = targetIndexes_.try_emplace(std::move(key), plan_->targetIndexes.size());
    if (isNew) plan_->targetIndexes.push_back({list()});
    constexpr std::size_t many = 1000;
    plan_->targetIndexes[known->second].askers += entity().isSpawned ? many : entity()->members();
    return askedIndexes_.emplace_back(known->second);
}

std::uint32_t Linker::streamOf(const std::string& name) const {
    const std::optional<EntityIndex> found = scene().lookUp(entity(), name);
    if (!found) return std::uint32_t(name.starts_with('@') ? memory(name.substr(1)).value_or(0) + 1 : keyOf(name));
    const std::string_view seedId = scene().entities[*found].seedId;
    return std::uint32_t(keyOf(seedId.substr(seedId.rfind('/') + 1)));
}

std::size_t Linker::target(const std::string& name) {
    if (const std::optional<std::size_t> recalled = name.starts_with('@') ? memory(name.substr(1)) : std::nullopt) {
        const std::size_t index = targetIndex(name + ' ' + entity().id, [] { return std::vector<EntityIndex>(); });
        plan_->targetIndexes[index].memory = flock_->mind.memories[*recalled].column;
        return index;
    }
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
        std::vector<EntityIndex> all;
        for (const FlockPlan& flock : plan_->flocks)
            if (flock.hasBodies) all.push_back(flock.entity);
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

std::optional<std::size_t> Linker::counter(std::string_view id) const {
    const std::optional<StateMachine>& machine = entity()->stateMachine;
    return machine ? positionOfId(machine->counters, id) : std::nullopt;
}

std::optional<std::size_t> Linker::memory(std::string_view id) const {
    const std::optional<StateMachine>& machine = entity()->stateMachine;
    return machine ? positionOfId(machine->memories, id) : std::nullopt;
}

std::optional<Column<double>> Linker::valueColumn(std::string_view name) {
    const std::optional<Column<double>> own = flock_->mind.find(name);
    if (own || name != eventValueName) return own;
    return flock_->mind.eventValue = column<double>("event value");
}

Bindings Linker::bindingsOf(const void* fields, std::optional<EntityIndex> owner) {
    const ResolvedEntity& user = scene().entities[owner.value_or(flock_->entity)];
    if (!user.propertyUses) return {};
    const bool isNew = std::exchange(boundEntity_, &user) != &user;
    if (isNew) bindings_.clear();
    for (const PropertyUse& use : isNew ? *user.propertyUses : std::span<const PropertyUse>()) {
        // A field's own keys come before its "$name".
        if (!use.named.isPerMember || user.hasKeysFor(joinPath(use.field))) continue;
        const std::optional<Slot> slot = Slot::at(Components::descriptor(), *user.written, use.field);
        const std::optional<Column<double>> named = valueColumn(use.name);
        if (!slot || !named) continue;
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it only finds an address.
        const void* record = slot->ownerIn(const_cast<Components*>(user.components.get()));
        bindings_[record].all.push_back({*slot, *named, use.atZero, use.atOne, slot->field().limits});
    }
    return bindings_[fields];
}

Column<bool> Linker::switchOf(EntityIndex owner, Switchable component) {
    if (component == Switchable::Obstacle && !flock_->hasBodies && scene().entities[owner]->obstacle)
        plan_->switchedObstacles.push_back(owner);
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
    if (among.empty() && flock_->hasBodies) return {flock_->entity};
    std::vector<EntityIndex> entities;
    for (const std::string& name : among)
        for (const EntityIndex named : scene().named(entity(), name))
            if (plan_->flockOf[named]) entities.push_back(named);
    sortRange(entities);
    entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
    return entities;
}

}  // namespace covey
