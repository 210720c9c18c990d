#pragma once

#include "core/api/host_files.h"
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

    /// What it was loaded with.
    struct Origin {
        LoadedScene scene;
        std::string name;    ///< What messages call it.
        std::string folder;  ///< What the paths of assets are relative to.
        std::shared_ptr<HostFiles> files;
    };

    /// All that it has beside its RunState.
    struct Extras {
        std::shared_ptr<const Origin> origin;
        Events events;
        AddedFiles added;
        Problems loadWarnings;  ///< Of the last saved game.
    };

    struct Snapshot {
        RunState state;
        Extras extras;
    };

    /// It has yet to `start`.
    HostedRun(std::string_view text, std::string name, std::string folder, int threads, const covey_host& host);

    /// Closes its loop and runs its pre-roll. False if `keepGoing` cut that short; the next call then carries on.
    bool start(const Runner::KeepGoing& keepGoing = {});
    /// How much of that is done, from 0 to 1.
    double startShare() const;

    const World& world() const { return runner_.world(); }
    const std::string& folder() const { return extras_.origin->folder; }
    const Events& events() const { return extras_.events; }
    Problems warnings();

    Snapshot snapshot() const { return {runner_.state(), extras_}; }
    void restore(Snapshot snapshot);
    std::string saveGame() const;
    void loadGame(std::string_view bytes);

    /// Nothing for a template that has yet to be spawned; any other id that does not run is refused.
    std::optional<EntityIndex> find(std::string_view id) const;
    /// A template has them before it runs.
    std::vector<Property> propertiesOf(std::string_view id) const;
    /// With the template's values, the defaults, properties, keys and moves in it.
    Value valueOfField(std::string_view path) const;

    void step();
    /// If the command starts the run again, this also runs the pre-roll.
    void apply(Command command);
    /// Returns the name by which fields can use it. Unless one does, it is dropped at the next step.
    std::string addFile(std::string bytes);

private:
    void runTo(std::int64_t tick);
    void dropUnusedFiles();

    Extras extras_;
    Runner runner_;
    bool mayHaveUnusedFiles_ = false;
};

}  // namespace covey
