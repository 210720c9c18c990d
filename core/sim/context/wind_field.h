#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "core/geometry/solid.h"
#include "core/sim/context/flows.h"

namespace covey {

struct WindPlan;
struct WorldState;

/// All the winds, during one tick. It refers to the World's parameters and routes.
class WindField {
public:
    /// As the tick begins.
    void survey(const WorldState& world);

    bool isStill() const { return steady_.empty() && curved_.empty(); }
    /// In m/s.
    Vec3 velocityAt(Vec3 point) const { return curved_.empty() ? steadyAt(point) : at(point).velocity; }
    /// How far it carries something in a tick. `share` is the tick's seconds times how much of each axis's velocity
    /// that takes.
    Vec3 driftFrom(Vec3 point, Vec3 share) const {
        if (isStill()) return Vec3(0);
        const Vec3 straight = velocityAt(point) * share;
        // A straight step would lead out of every bend, so it takes the wind from halfway.
        return curves() ? velocityAt(point + straight / 2.F) * share : straight;
    }
    AirSample at(Vec3 point) const;
    /// Whether `at` ever has more to say than the velocity.
    bool curves() const { return !curved_.empty(); }

private:
    /// What every flow has.
    struct Blowing {
        /// The values of its three waves, from -1 to 1.
        Vec3 gustsAt(Vec3 point) const;

        AffineTransform axes;  ///< Gusts travel along Z, and a steady flow blows that way.
        float speed = 0;
        float gusts = 0;
        float gustsPerMeter = 0;
        Vec3 turns{0};  ///< Where its three waves are in time, from 0 to 1.
        std::optional<Solid> within;
    };
    /// The number is a position in `paths_`.
    using CurvedFlow = std::variant<VortexFlow, TurbulentFlow, std::size_t>;

    void add(const WorldState& world, const WindPlan& plan, const Wind& wind);
    Vec3 steadyAt(Vec3 point) const;

    std::vector<Blowing> steady_;
    std::vector<std::pair<Blowing, CurvedFlow>> curved_;
    std::vector<PathFlow> paths_;  ///< It never shrinks, so that they keep their memory.
    std::size_t pathsInUse_ = 0;
};

}  // namespace covey
