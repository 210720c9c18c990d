#pragma once

#include <map>
#include <span>
#include <string>
#include "core/sim/plan.h"

namespace covey {

/// Turns names into the crowds, rosters and columns of a Plan that is being made. Those that mean the same are shared.
class Linker {
public:
    explicit Linker(Plan& plan) : plan_(&plan) {}

    Plan& plan() const { return *plan_; }
    const ResolvedScene& scene() const { return *plan_->scene; }
    const ResolvedEntity& entityOf(const FlockPlan& flock) const { return plan_->entity(flock.entity); }

    /// The roster of what a target names.
    std::size_t target(const FlockPlan& asker, const std::string& name);
    /// The roster of the agents that `among` names or, if it is empty, of the asker's own.
    std::size_t agents(const FlockPlan& asker, std::span<const std::string> among);
    std::size_t allAgents(const FlockPlan& asker);
    /// Crowds are shared only where flocks and cells are the same, so that no onlooker changes another's sums.
    std::size_t crowd(FlockPlan& asker, std::span<const std::string> among, std::optional<float> cellSize);
    /// The flock's column with this key, which is added if it is new.
    static std::size_t remember(FlockPlan& flock, const std::string& key, float initial);

private:
    /// The same for all entities to which the names mean the same.
    std::string keyOf(const FlockPlan& asker, std::span<const std::string> names) const;
    std::vector<EntityIndex> agentsAmong(const FlockPlan& asker, std::span<const std::string> among) const;
    template <class List>
    std::size_t roster(const FlockPlan& asker, std::string key, const List& list);

    Plan* plan_;
    std::map<std::string, std::size_t> rosters_;
    std::map<std::pair<std::string, std::optional<float>>, std::size_t> crowds_;
};

/// After the flock's machine, whose states and switches weigh the goals.
void compileGoals(Linker& linker, FlockPlan& flock);
void compileMachine(Linker& linker, FlockPlan& flock, const StateMachine& machine);

}  // namespace covey
