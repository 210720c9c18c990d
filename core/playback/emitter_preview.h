#pragma once

#include <string>
#include <vector>
#include "core/sim/air.h"
#include "core/sim/collision/solids_in_place.h"
#include "core/sim/world.h"

namespace covey {

/// A stopped scene in which the emitters of some entities and their children run by themselves, over and over.
class EmitterPreview {
public:
    /// Whether there is anything to preview.
    static bool appliesTo(const ResolvedScene& scene, const std::vector<std::string>& ids);

    EmitterPreview(World start, const std::vector<std::string>& ids);

    /// Takes over the particles of an earlier one, so that an edit does not begin it again.
    void carryOn(EmitterPreview earlier);
    void advance(double seconds);

    const World& world() const { return world_; }
    float blend() const { return float(1 - ticksAhead_); }

private:
    void tick(std::size_t emitter);

    World world_;
    SolidsInPlace solids_;
    Air air_;
    std::vector<std::size_t> emitters_;
    double ticksAhead_ = 0;
};

}  // namespace covey
