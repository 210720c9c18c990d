#pragma once

#include "core/sim/spatial/body_grid.h"
#include "core/sim/world/world_state.h"

namespace covey {

/// The agents that walkers may have to give way to, as the tick begins.
class Crowd {
public:
    static constexpr std::uint32_t alone = UINT32_MAX;

    /// All that others look at, in one cache line.
    struct alignas(64) Body {
        Vec2 velocity{0};
        Vec2 way{0};  ///< That it wants to go, or zero.
        float bottom = 0;
        float top = 0;
        MemberId id;
        std::uint32_t slot = 0;
        float mass = 0;
        std::uint32_t group = alone;  ///< The index of the first of its companions.
        // These are as in its Walk, if it walks.
        std::uint32_t stream = 0;
        float remaining = everywhere;
        float stall = 0;
        float standstill = 0;
        bool isShutOut = false;
        bool walks = false;
        bool isSolid = false;
    };

    void survey(const WorldState& world, Workers& workers);

    /// In the order of the flocks and their slots.
    std::span<const Body> bodies() const { return bodies_; }
    /// For a member of a flock that is in the Plan's crowd.
    const Body& bodyOf(std::size_t flock, std::size_t slot) const { return bodies_[firstOf_[flock] + slot]; }
    /// Its entries are by position in `bodies`.
    const BodyGrid& grid() const { return grid_; }

private:
    std::vector<Body> bodies_;
    std::vector<std::size_t> firstOf_;  ///< By flock.
    std::vector<BodyGrid::Group> groups_;
    BodyGrid grid_;
};

}  // namespace covey
