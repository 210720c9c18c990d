#pragma once

#include <string>

#include "core/sim/context/batch.h"

namespace covey {

class Guide;

/// What a kind of term does in a tick. A module in core/sim/terms derives from it.
class Term : public Module {
public:
    /// Fills in its measure for each member. Past either end of its ramp, any number on that side will do, unless the
    /// batch is being explained.
    virtual void measure(const Batch& batch, std::span<double> measures) const = 0;
    /// What the measure of a batch of one does not say by itself.
    virtual std::string explain(const Batch& /*batch*/) const { return {}; }
    virtual void drawGuide(const Guide& /*guide*/) const {}
    /// The search for neighbors that it needs, if any. `fields` points to the struct that it was compiled from.
    virtual std::optional<NeighborQuery> neighborQuery(const void* /*fields*/) const { return std::nullopt; }
};

/// What each member does before it decides: its counters run on, it notes where it sees what it looks out for, and its
/// rules give it its facts.
void think(Batch batch);

}  // namespace covey
