#pragma once

#include <cstddef>

#include "core/scene/resolve/resolved_scene.h"
#include "core/sim/footwork.h"
#include "core/sim/members/attributes.h"

namespace covey {

struct Flock;
struct WorldState;

/// Keeps the Footwork of a flock that is drawn as something with legs.
class Footsteps {
public:
    /// To each flock that the built-in walker is drawn on, or that has a model and keeps to the level.
    static void addTo(Plan& plan);
    /// `height` is the figure's, in meters.
    Footsteps(const Plan& plan, FlockPlan& flock, EntityIndex figure, float height);

    /// How many times as large as it is written keys have made the figure.
    float growthIn(const WorldState& world) const;
    /// At the end of a tick of `dt` seconds.
    void advance(Flock& flock, std::size_t first, std::size_t count, float dt, float growth) const;
    /// Whether a layer changes the pace or the size of any member.
    bool hasLayers() const { return layeredColumn_.has_value(); }
    /// Whether `advanceLayered` has been called for it in an earlier tick.
    bool isLayered(const Flock& flock, std::size_t slot) const;
    /// For a member whose pace or size layers change: gives it, in `shown`, the steps that it takes there. `flock`
    /// remembers these. A second call in one tick does the same again.
    void advanceLayered(Flock& flock, Flock& shown, std::size_t slot, float dt, float growth) const;
    /// `blend` runs from 0, the start of the last tick, to 1, its end.
    Footwork at(const Flock& flock, std::size_t slot, float blend) const;

private:
    /// The gait that suits a speed in m/s, forward or backward, for one whose gait is `last`.
    float gaitAt(const Flock& flock, std::size_t slot, float speed, float last) const;
    /// For a member that has had no tick yet.
    Footwork firstOf(const Flock& flock, std::size_t slot, float speed) const;

    Column<Footwork> column_;
    std::optional<Column<Footwork>> layeredColumn_;
    EntityIndex figure_;
    float height_;
    float writtenSize_;
    bool jogs_;  ///< Whether it may keep to a gait between a walk and a run.
};

}  // namespace covey
