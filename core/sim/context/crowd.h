#pragma once

#include "core/sim/spatial/body_grid.h"
#include "core/sim/world/world_state.h"

namespace covey {

/// The agents that walkers may have to give way to, as the tick begins.
class Crowd {
public:
    struct Body {
        Vec2 velocity{0};
        Vec2 way{0};  ///< That it wants to go, or zero.
        float bottom = 0;
        float top = 0;
        std::uint32_t flock = 0;  ///< In the Plan's list.
        std::uint32_t slot = 0;
        std::uint32_t index = 0;
        bool isSolid = false;
    };

    void survey(const WorldState& world, Workers& workers);

    /// In the order of the flocks and their slots.
    std::span<const Body> bodies() const { return bodies_; }
    /// Its entries are by position in `bodies`.
    const BodyGrid& grid() const { return grid_; }

private:
    std::vector<Body> bodies_;
    std::vector<BodyGrid::Group> groups_;
    BodyGrid grid_;
};

}  // namespace covey
