#pragma once

#include "core/run/command.h"
#include "core/run/run_state.h"
#include "core/run/runner.h"
#include "core/sim/world.h"

namespace covey {

/// A Runner as a game drives it, with the events of its last step. What it cannot do it refuses by a CallError, before
/// it changes anything.
class HostedRun {
public:
    struct Events {
        std::vector<Event> list;
        std::shared_ptr<const ResolvedScene> scene;  ///< That they happened in, and that holds their texts.
    };

    struct Snapshot {
        RunState state;
        std::string folder;
        Events events;
    };

    /// `name` is what messages call the text, and `folder` is what the paths of assets are relative to.
    HostedRun(std::string_view text, std::string_view name, std::string folder, int threads);

    const World& world() const { return runner_.world(); }
    const std::string& folder() const { return folder_; }
    const Events& events() const { return events_; }
    const Problems& warnings() { return runner_.warnings(); }

    Snapshot snapshot() const { return {runner_.state(), folder_, events_}; }
    void restore(Snapshot snapshot);

    /// Nothing for a template that has yet to be spawned; any other id that does not run is refused.
    std::optional<EntityIndex> find(std::string_view id) const;
    /// A template has them before it runs.
    std::vector<Property> propertiesOf(std::string_view id) const;

    void step();
    /// If the command starts the run again, this also runs the pre-roll.
    void apply(Command command);

private:
    void runTo(std::int64_t tick);

    std::string folder_;
    Runner runner_;
    Events events_;
};

}  // namespace covey
