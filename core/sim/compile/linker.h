#pragma once

#include <map>
#include <set>
#include <span>

#include "core/base/type_key.h"
#include "core/sim/states/decide.h"
#include "core/sim/states/think.h"
#include "core/sim/steering/goal.h"

namespace covey {

/// Turns names into the target indexes, groups, routes and columns of a Plan that is being made. Those that mean the
/// same are shared. Each goal, condition, action and term is compiled with it, for the flock in hand.
class Linker {
public:
    explicit Linker(Plan& plan) : plan_(&plan) {}

    void beginFlock(FlockPlan& flock) { flock_ = &flock; }
    /// The target indexes that have been asked for since the last call.
    std::vector<std::size_t> takeTargetIndexes() { return std::exchange(askedIndexes_, {}); }

    const Plan& plan() const { return *plan_; }
    const ResolvedScene& scene() const { return plan_->scene(); }
    const FlockPlan& flock() const { return *flock_; }
    /// The flock's entity, as it is written. Its texts last as long as the Plan.
    const ResolvedEntity& entity() const { return scene().entities[flock_->entity]; }
    /// The entity with this id or, if it is empty, the flock's own.
    std::optional<EntityIndex> namedOrOwn(const std::string& id) const {
        return id.empty() ? flock_->entity : scene().lookUp(entity(), id);
    }
    /// The camera with this id or, if it is empty, the scene's first.
    std::optional<EntityIndex> camera(const std::string& id) const {
        return id.empty() ? scene().camera : scene().lookUp(entity(), id);
    }
    /// The flock's random numbers for one purpose.
    Random random(std::string_view purpose) const { return {scene().seedOf(entity()), entity().seedId, purpose}; }

    /// The target index of what a target names.
    std::size_t target(const std::string& name);
    /// A key that all targets have that mean the same, whatever the entity is called.
    std::uint32_t streamOf(const std::string& name) const;
    /// The target index, or nothing if the name is empty.
    std::optional<std::size_t> targetIfAny(const std::string& name) {
        return name.empty() ? std::nullopt : std::optional(target(name));
    }
    /// The target index of the agents that `among` names or, if it is empty, of the flock's own.
    std::size_t agents(std::span<const std::string> among);
    std::size_t allAgents();
    /// The same agents as a group, in which neighbors are found.
    std::size_t group(std::span<const std::string> among);
    /// The position among the World's routes of this entity's path, which has a point.
    std::size_t route(EntityIndex path, bool isForward);

    /// The flock's column with this key, which is added if it is new. A key that holds the item's id gives each item
    /// its own.
    template <class T>
    Column<T> column(const std::string& key, const T& initial = {}, Reset reset = Reset::AtBirth,
                     void (*migrate)(T&, const Migration&) = nullptr) {
        return flock_->attributes.add(key, initial, reset, migrate);
    }
    VectorColumn vectorColumn(const std::string& key) {
        return {column<float>(key + " x"), column<float>(key + " y"), column<float>(key + " z")};
    }
    /// For a module to name the columns that other parts of the simulation read.
    FlockPlan::Columns& columns() { return flock_->columns; }
    /// The position of one of the flock's counters, or of its memories. Nothing if it has no such one.
    std::optional<std::size_t> counter(std::string_view id) const;
    std::optional<std::size_t> memory(std::string_view id) const;
    /// The flock's counter or fact, or the value of its last event.
    std::optional<Column<double>> valueColumn(std::string_view name);
    /// For one of the written structs of an entity whose mind the flock is; by default, of its own.
    Bindings bindingsOf(const void* fields, std::optional<EntityIndex> owner = std::nullopt);
    /// The Plan's one survey of this kind.
    template <class Kind>
    Kind& survey() {
        Survey*& known = surveys_[typeKey<Kind>()];
        if (!known) {
            const auto added = std::make_shared<Kind>();
            plan_->surveys.push_back(added);
            known = added.get();
        }
        return static_cast<Kind&>(*known);
    }
    /// The column that says whether a component of this entity, which is the flock's own or rides on it, is on.
    Column<bool> switchOf(EntityIndex owner, Switchable component);

    /// So that `Batch::navigation` has the flock's meshes.
    void needNavigation() { flock_->navigates = true; }
    /// So that the Crowd has the flock in hand and the agents of this target index, even if they are not solid.
    void addToCrowd(std::size_t targetIndex);
    /// So that `requestFacing` can be called.
    void needFacing();

    /// Of the condition in hand: its transition's position among those that can be taken, and its own, from 1.
    std::array<std::size_t, 2> conditionPosition{};

private:
    /// The same for all entities to which the names mean the same.
    std::string meaningOf(std::span<const std::string> names) const;
    std::vector<EntityIndex> agentsAmong(std::span<const std::string> among) const;
    template <class List>
    std::size_t targetIndex(std::string key, const List& list);

    Plan* plan_;
    FlockPlan* flock_ = nullptr;
    std::map<std::string, std::size_t> targetIndexes_;
    std::map<std::string, std::size_t> groups_;
    std::vector<std::size_t> askedIndexes_;
    std::set<std::size_t> crowdIndexes_;
    std::map<TypeKey, Survey*> surveys_;
    const ResolvedEntity* boundEntity_ = nullptr;  ///< The one that `bindings_` are of.
    std::map<const void*, Bindings> bindings_;
};

/// A counter, a fact or a property that a condition or a term names. One that is not there is 0.
class NamedValue {
public:
    explicit NamedValue(Column<double> column) : column_(column) {}
    NamedValue(Linker& linker, const std::string& name)
        : property_(linker.scene().property(linker.flock().entity, name)),
          column_(property_ ? std::nullopt : linker.valueColumn(name)) {}

    double of(const Batch& batch, std::size_t member) const {
        if (column_) return batch.attribute(*column_, member);
        return property_ ? batch.context->world().parameters.valueOf(*property_) : 0;
    }

private:
    std::optional<PropertyLink> property_;
    std::optional<Column<double>> column_;
};

// The build writes these from the list of modules. Each calls the `compile` of the item's kind.
std::unique_ptr<Goal> compileItem(const Item<GoalBase>& item, Linker& linker);
std::unique_ptr<Condition> compileItem(const Item<ConditionBase>& item, Linker& linker);
std::unique_ptr<Action> compileItem(const Item<ActionBase>& item, Linker& linker);
std::unique_ptr<Term> compileItem(const Item<TermBase>& item, Linker& linker);

}  // namespace covey
