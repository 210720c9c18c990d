#include "core/playback/replay.h"

#include <algorithm>
#include "core/scene/resolve.h"
#include "core/sim/world.h"

namespace covey {

Replay::Replay(Scene scene, Recording script)
    : original_(scene), tuned_(std::move(scene)), script_(script), recording_(std::move(script)) {}

void Replay::applyDue(World& world) {
    // Properties first: at tick 0 a change starts the world again, without its controls.
    for (; nextProperty_ < recording_.properties.size() && recording_.properties[nextProperty_].tick <= world.tick;
         ++nextProperty_)
        apply(recording_.properties[nextProperty_], world);
    for (; nextControl_ < recording_.controls.size() && recording_.controls[nextControl_].tick <= world.tick;
         ++nextControl_) {
        const ControlChange& change = recording_.controls[nextControl_];
        const std::optional<EntityIndex> entity = world.plan->scene->find(change.entity);
        if (const std::optional<std::size_t> flock = entity ? world.plan->flockOf[*entity] : std::nullopt)
            world.flocks[*flock].setControl(change);
    }
}

void Replay::control(const World& world, ControlChange change) {
    if (isScripted()) return;
    change.tick = std::max<std::int64_t>(world.tick, 0);
    std::vector<ControlChange>& controls = recording_.controls;
    std::erase_if(controls, [&](const ControlChange& later) { return later.tick > change.tick; });
    // Of a pointer's moves within one tick only the last counts, but every press does.
    if (nextControl_ < controls.size() && controls.back().entity == change.entity &&
        controls.back().buttons == change.buttons)
        controls.pop_back();
    controls.push_back(std::move(change));
}

void Replay::tune(World& world, PropertyChange change) {
    change.tick = std::max<std::int64_t>(world.tick, 0);
    if (isScripted() || !apply(change, world)) return;
    recording_.properties.push_back(std::move(change));
    nextProperty_ = recording_.properties.size();
    last_.reset();
}

void Replay::restart(World& world) {
    if (!script_.isEmpty()) {
        *this = Replay(original_, script_);
        world = World(compile(*resolve(original_)));
        return;
    }
    forgetControls();
    for (PropertyChange& change : recording_.properties) change.tick = 0;
    world = World(world.plan);
}

void Replay::rewind(std::int64_t tick) {
    nextControl_ = std::size_t(std::ranges::lower_bound(recording_.controls, tick, {}, &ControlChange::tick) -
                               recording_.controls.begin());
}

void Replay::forgetControls() {
    if (!recording_.controls.empty()) last_ = recording_;
    recording_.controls.clear();
    nextControl_ = 0;
}

bool Replay::apply(const PropertyChange& change, World& world) {
    const Result<Scene> changed = change.appliedTo(tuned_);
    if (!changed) return false;
    const auto resolved = resolve(*changed);
    if (!resolved) return false;
    tuned_ = *changed;
    world.adopt(compile(*resolved));
    return true;
}

}  // namespace covey
