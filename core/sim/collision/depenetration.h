#pragma once

#include <span>
#include <vector>

#include "core/base/workers.h"
#include "core/sim/context/solids_in_place.h"
#include "core/sim/spatial/point_tree.h"

namespace covey {

struct Flock;
struct WorldState;

/// Moves solid agents apart, once all have made their moves. It keeps only working memory.
class Depenetration {
public:
    void run(WorldState& world, const SolidsInPlace& solids, Workers& workers);

private:
    static constexpr std::size_t mostContacts = 12;

    /// A plane that a center stays on the outer side of.
    struct Wall {
        Vec3 out{0};
        float level = 0;
    };
    struct Body {
        Vec3 position{0};
        float radius = 0;
        Vec3 give{0};  ///< Along each axis, 1 over its mass, or 0.
        bool isTouched = false;
        bool isWalledIn = false;  ///< Whether a chain of contacts leads from it to a wall.
        std::array<Wall, 2> walls{};
        std::array<std::uint32_t, mostContacts> others{};
        std::uint32_t contacts = 0;
    };

    void gather(WorldState& world);
    void findContacts(Workers& workers);
    void findWalls(const Flock& flock, const SolidsInPlace& solids, std::span<Body> bodies);
    void findWalledIn();
    /// One round over all pairs. Returns the deepest overlap that it met, as a share of the two radii.
    float separate();
    static void scatter(std::span<const Body> bodies, Flock& flock, float dt);

    std::vector<Body> bodies_;
    PointTree tree_;
    std::vector<const PlacedObstacle*> near_;
    float largestRadius_ = 0;
};

}  // namespace covey
