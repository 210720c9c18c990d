#pragma once

#include <span>

#include "core/scene/parameters/parameters.h"
#include "core/sim/events.h"
#include "core/sim/loop_seam.h"

namespace covey {

class AssetStore;
class TableReader;
class TableWriter;
struct LoopMotion;
struct WorldState;

/// The most living members of a template that is spawned. At the limit none are born.
inline constexpr std::size_t mostSpawned = 1'000'000;

/// All the state of a run, as a value: a copy runs on by itself. A Stepper moves it on, a Frame reads it, and the
/// functions here change it between ticks.
class World {
public:
    /// At its first tick, which is 0 unless the scene has a pre-roll or loops. `loop` is from a LoopCloser.
    World(std::shared_ptr<const ResolvedScene> scene, std::shared_ptr<AssetStore> assets,
          std::shared_ptr<const LoopMotion> loop = nullptr);
    /// As it was saved at this tick in the scene `saved`, and then carried into `scene` as by an edit. Neither loops.
    /// It throws a SaveFault.
    World(const TableReader& tables, std::int64_t tick, std::shared_ptr<const ResolvedScene> saved,
          std::shared_ptr<const ResolvedScene> scene, const std::shared_ptr<AssetStore>& assets);
    World(const World& other);
    World& operator=(const World& other);
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    std::int64_t tick() const;
    double time() const;
    /// The same, but in a loop they begin again with each round.
    std::int64_t roundTick() const;
    double roundTime() const;
    const Parameters& parameters() const;
    const ResolvedScene& scene() const { return parameters().scene(); }
    const std::shared_ptr<AssetStore>& assets() const;
    /// Of the last tick, until the scene is edited. Each member's are in the order in which they happened.
    std::span<const Event> events() const;

    std::size_t agentCount() const;
    std::size_t particleCount() const;
    /// About how much memory a copy takes.
    std::size_t bytes() const;
    /// Of the whole state, as 16 hexadecimal digits. Comparable within a release.
    std::string hash() const;
    /// Not of a loop.
    void saveTo(TableWriter& tables) const;
    /// What has gone amiss in the run so far: a limit that it has reached, a take that cannot be read, a loop that
    /// cannot be closed, or a layer that pushes a member into an obstacle. It is an error if it has made the motion
    /// wrong.
    Problems problems() const;
    /// A warning for each flock whose members have so many within a goal's radius that ticks crawl. It looks at a
    /// sample, and so takes no longer for a larger flock.
    Problems crowding() const;

    /// Of those, the errors of its locked takes and of its loop.
    Problems motionErrors() const;

    /// Whether the scene loops, and has yet to be given the motion that closes it.
    bool isLoopOpen() const;
    /// Begins the run again with that motion.
    void closeLoop(std::shared_ptr<const LoopMotion> loop);
    /// Adds whole rounds of its loop to its tick, which changes nothing else.
    void skipRounds(std::int64_t rounds);
    /// By entity id. Empty unless it is a closed loop.
    std::span<const LoopSeam> seams() const;

    /// Calls `use` while the members of the takes that can be read on demand are out of the world, so that a copy that
    /// it makes stays small. `Stepper::readTakes` gives them to such a copy again.
    void withoutTakes(const std::function<void()>& use);

    /// What an edit of the scene does to the members.
    enum class Restart : std::uint8_t {
        All,     ///< The run goes back to its first tick.
        Edited,  ///< It carries on, and those whose start has changed begin again. No restart setting may differ.
        None,    ///< All stay where they are. The result is fit only to be shown.
    };
    /// Compiles the scene again. Entities that have been moved stay where they were put.
    void edit(std::shared_ptr<const ResolvedScene> scene, Restart restart);
    /// See `Parameters::trySet`.
    bool trySet(EntityIndex entity, PathSteps steps, const Value& value);

    /// Takes an entity without members to a place relative to its parent, in the course of the next tick, as keys
    /// would.
    void moveEntity(EntityIndex entity, Vec3 position, std::optional<Vec3> rotation);
    /// From the next edit on, the entity is where the scene says.
    void releaseMove(EntityIndex entity);

    // These are for an entity with members. A slot is as in MemberView.
    void setControl(EntityIndex entity, const Control& control);
    /// Adds a template's members as an action does at a member in this place. False, and adds none, if they do not fit.
    bool spawn(EntityIndex entity, const AffineTransform& place);
    void despawn(EntityIndex entity, std::size_t slot);
    /// A member with a plane is put there too, but moves only within the plane. A walker lands on the ground.
    void teleport(EntityIndex entity, std::size_t slot, Vec3 position, std::optional<Vec3> velocity);

    // These are for an entity with a mind, and for names that it has.
    /// A counter is kept within its limits. A fact is kept within 0 and 1, and holds in place of its rules until it is
    /// given nothing.
    void setValue(EntityIndex entity, std::size_t slot, std::string_view name, std::optional<double> value);
    /// It goes there in the next tick, as by a transition, and takes no other.
    void setState(EntityIndex entity, std::size_t slot, std::string_view state);

    // These arrive in the next tick or, behind others for the same member, in a later one.
    void send(std::string_view event, MemberId recipient, Vec3 origin, double value = 1);
    void broadcast(std::string_view event, Vec3 origin, float radius, double value = 1);

    /// For the simulation itself: nothing outside it can include this type.
    WorldState& state() { return *state_; }
    const WorldState& state() const { return *state_; }

private:
    std::unique_ptr<WorldState> state_;
};

}  // namespace covey
