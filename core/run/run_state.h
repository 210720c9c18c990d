#pragma once

#include <map>

#include "core/run/command.h"
#include "core/scene/resolve/resolve.h"
#include "core/sim/world.h"

namespace covey {

/// A run at one moment: its World, and the scene as commands have left it. A copy is a checkpoint.
///
/// A change of a plain number is written to its slot. Any other change of the scene compiles it again and migrates the
/// World. Both give the same run. Until a run has ticked past 0 or had any other command, a change of the scene starts
/// it again, as if the file had held the new value.
class RunState {
public:
    explicit RunState(LoadedScene scene);
    /// For a saved game. The World is of that scene, with those templates running.
    RunState(LoadedScene scene, World saved, std::vector<std::string> spawned, bool isTouched);

    /// If it is refused, nothing changes. The cache only saves time.
    std::optional<Refusal> apply(const Command& command, ResolveCache& cache);
    /// Switches to a scene that is resolved already, with the effect of the EditScene that would produce it.
    void adopt(LoadedScene edited);

    /// As commands have left it.
    Scene scene() const;
    /// The same, but perhaps without the latest numbers. Its ids and templates are always current.
    const LoadedScene& source() const { return *source_; }
    /// The templates that run only because a command spawns them.
    const std::vector<std::string>& spawned() const { return spawned_; }
    /// Whether it has had a command that is not a change of the scene.
    bool isTouched() const { return isTouched_; }
    /// Of the scene as it is now.
    const Problems& warnings(ResolveCache& cache);

    /// Why no entity runs under this id; nothing if one does, or if it is a template that has yet to be spawned.
    std::optional<Refusal> checkId(std::string_view id) const;

    World world;
    std::size_t nextCommand = 0;  ///< The position in its Runner's log of the next to apply.

private:
    std::optional<Refusal> run(const command::SetControl& command, ResolveCache& cache);
    std::optional<Refusal> run(const command::SetProperty& command, ResolveCache& cache);
    std::optional<Refusal> run(const command::SetField& command, ResolveCache& cache);
    std::optional<Refusal> run(const command::EditScene& command, ResolveCache& cache);
    std::optional<Refusal> run(const command::MoveEntity& command, ResolveCache& cache);
    std::optional<Refusal> run(const command::MoveMember& command, ResolveCache& cache);
    std::optional<Refusal> run(const command::Spawn& command, ResolveCache& cache);
    std::optional<Refusal> run(const command::Despawn& command, ResolveCache& cache);
    std::optional<Refusal> run(const command::SetValue& command, ResolveCache& cache);
    std::optional<Refusal> run(const command::SetState& command, ResolveCache& cache);
    std::optional<Refusal> run(const command::Send& command, ResolveCache& cache);
    std::optional<Refusal> run(const command::Broadcast& command, ResolveCache& cache);

    /// The scene resolved, unless it is not valid or names a mesh obstacle that cannot be read.
    Result<LoadedScene> checked(const Result<Scene>& scene, const std::vector<std::string>& spawned,
                                ResolveCache& cache) const;
    void take(LoadedScene edited, World::Restart restart);
    bool isUntouched() const { return world.tick() <= 0 && !isTouched_; }

    /// Calls `work(entity, slot)` for a living member, and returns what that does.
    template <class Work>
    std::optional<Refusal> withMember(const std::string& id, std::uint32_t index, const Work& work);

    std::shared_ptr<const LoadedScene> source_;
    std::map<std::string, Value> slotWrites_;  ///< By path: the values that `source_` does not have yet.
    std::vector<std::string> spawned_;
    std::shared_ptr<const Problems> warnings_;  ///< Null until they are asked for.
    bool isTouched_ = false;
};

}  // namespace covey
