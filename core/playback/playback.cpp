#include "core/playback/playback.h"

#include <algorithm>
#include <cmath>

namespace covey {
namespace {

/// Keeps a sum of frame times that is a whole number of ticks from rounding up to one more.
constexpr double allowance = 1e-6;

}  // namespace

Playback::Playback(std::shared_ptr<const ResolvedScene> scene, StepperOptions options, Replay replay,
                   std::size_t checkpointBytes)
    : world_(compile(std::move(scene))), stepper_(options), replay_(std::move(replay)), checkpoints_(checkpointBytes) {}

bool Playback::advance(double seconds, std::int64_t lastTick, const KeepGoing& keepGoing) {
    const double owed = seconds * world_.plan->scene->settings.tickRate - ticksAhead_;
    const double ticks = std::max(std::ceil(owed - allowance), 0.0);
    const std::int64_t wanted = world_.tick + std::int64_t(ticks);
    const bool keptUp = runTo(std::min(wanted, lastTick), keepGoing);
    if (world_.tick == wanted) ticksAhead_ = std::max(ticks - owed, 0.0);
    return keptUp;
}

bool Playback::runTo(std::int64_t tick, const KeepGoing& keepGoing) {
    ticksAhead_ = 0;
    while (world_.tick < tick) {
        if (isFresh_) checkpoints_.offer(world_);
        replay_.applyDue(world_);
        stepper_.tick(world_);
        if (stepper_.isAbandoning()) {
            isFresh_ = false;
            return false;
        }
        if (onTick && world_.tick > 0) onTick(world_);
        if (world_.tick < tick && keepGoing && !keepGoing()) return false;
    }
    return true;
}

bool Playback::runToMoment(double seconds, const KeepGoing& keepGoing) {
    const double exact = seconds * world_.plan->scene->settings.tickRate;
    if (!runTo(std::int64_t(std::ceil(exact - allowance)), keepGoing)) return false;
    ticksAhead_ = std::clamp(double(world_.tick) - exact, 0.0, 1.0);
    return true;
}

bool Playback::seek(std::int64_t tick, const KeepGoing& keepGoing) {
    const World* checkpoint = checkpoints_.upTo(tick);
    if (!isFresh_ || world_.tick > tick || (checkpoint && checkpoint->tick > world_.tick)) {
        world_ = checkpoint ? *checkpoint : World(world_.plan);
        replay_.rewind(world_.tick);
        isFresh_ = true;
    }
    return runTo(tick, keepGoing);
}

void Playback::restart() {
    if (!replay_.recording().isEmpty()) checkpoints_.clear();
    replay_.restart(world_);
    if (const World* start = checkpoints_.upTo(0)) world_ = *start;
    isFresh_ = true;
    ticksAhead_ = 0;
}

void Playback::adopt(std::shared_ptr<const ResolvedScene> scene) {
    world_.adopt(compile(std::move(scene)));
    checkpoints_.clear();
    isFresh_ = world_.tick <= 0;
    if (!isFresh_) return;
    ticksAhead_ = 0;
    replay_.forgetControls();
}

void Playback::forgetPast() {
    checkpoints_.clear();
    isFresh_ = world_.tick <= 0;
}

void Playback::control(ControlChange change) {
    checkpoints_.dropAfter(world_.tick);
    replay_.control(world_, std::move(change));
}

void Playback::tune(PropertyChange change) {
    checkpoints_.clear();
    replay_.tune(world_, std::move(change));
    isFresh_ = false;
}

}  // namespace covey
