#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "core/api/moves.h"
#include "core/scene/resolve.h"
#include "core/sim/stepper.h"
#include "core/sim/world.h"

namespace covey {

/// A run that another program steps and changes. What it cannot do it refuses by a Refusal, before it changes anything.
class HostedRun {
public:
    /// A copy is a snapshot.
    struct State {
        World world;
        std::string folder;  ///< What the paths of assets are relative to.
        Scene scene;
        std::vector<std::string> spawned;               ///< Templates that run only because the program spawns them.
        std::shared_ptr<const ResolvedScene> resolved;  ///< From those two, so without the moves.
        Problems warnings;

        Moves moves;
        Moves nextMoves;        ///< For the next tick.
        bool isMoving = false;  ///< Whether the last tick had any.

        /// Of the last tick. The World drops its own at an edit, with the Plan that holds their texts.
        std::vector<Event> events;
        std::shared_ptr<const Plan> planOfEvents;
        bool isUntouched = true;  ///< Whether it is at tick 0 and only fields have been set.
    };

    /// `name` is what messages call the text.
    HostedRun(std::string_view text, std::string_view name, const std::string& folder, int threads);

    const State& state() const { return state_; }
    const World& world() const { return state_.world; }
    void restore(State state) { state_ = std::move(state); }
    /// Nothing for a template that has yet to be spawned; any other id that does not run is refused.
    std::optional<EntityIndex> find(std::string_view id) const;
    /// A template has them before it runs.
    std::vector<Property> propertiesOf(std::string_view id) const;

    void step();
    void setField(std::string_view path, const Value& value);
    void setControl(std::string_view id, Control control);
    void moveEntity(std::string_view id, Vec3 position, std::optional<Vec3> rotation);
    void moveMember(std::string_view id, std::uint32_t index, Vec3 position, std::optional<Vec3> velocity);
    /// Returns the index of the first new member.
    std::uint32_t spawn(std::string_view id, const Placement& place);
    void despawn(std::string_view id, std::uint32_t index);
    void send(std::string_view name, std::string_view id, std::uint32_t index, std::optional<Vec3> origin);
    void broadcast(std::string_view name, Vec3 origin, float radius);

private:
    struct Seat {
        std::size_t flock;
        std::size_t slot;
    };

    Seat seatOf(std::string_view id, std::uint32_t index) const;
    void startTemplate(std::string_view id);
    void runPreRoll();
    void keepEvents();

    State state_;
    Stepper stepper_;
    ResolveCache cache_;
};

}  // namespace covey
