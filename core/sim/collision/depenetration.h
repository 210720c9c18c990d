#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/base/workers.h"
#include "core/sim/context/solids_in_place.h"
#include "core/sim/spatial/body_grid.h"
#include "core/sim/spatial/periodic_box.h"

namespace covey {

struct Flock;
struct WorldState;

/// Moves solid agents apart, once all have made their moves. It keeps only working memory.
class Depenetration {
public:
    void run(WorldState& world, const SolidsInPlace& solids, Workers& workers);

private:
    /// What is known of each solid agent.
    struct Owner {
        Flock* flock = nullptr;
        std::uint32_t slot = 0;
        float height = 0;                  ///< Of a walker, from its feet. It is 0 for any other, which is a ball.
        const PeriodicBox* box = nullptr;  ///< If its bounds wrap. Those with equal bounds have the same.
    };
    /// Two that touch, or that this pass may bring together.
    struct Pair {
        std::uint32_t first = 0;
        std::uint32_t second = 0;
        bool overlaps = false;
        Vec3 shift{0};  ///< Takes the second to its image beside the first, across bounds that wrap.
    };
    /// A plane that a center stays on the outer side of.
    struct Wall {
        Vec3 out{0};
        float level = 0;
    };
    /// An agent of the island in hand.
    struct Body {
        std::uint32_t owner = 0;
        Vec3 position{0};
        float radius = 0;
        Vec3 give{0};  ///< Along each axis, 1 over its mass, or 0.
        bool isWalker = false;
        bool isTouched = false;
        std::array<Wall, 2> walls{};
    };
    /// One thread's.
    struct Scratch {
        std::vector<Body> bodies;
        std::vector<const PlacedObstacle*> near;
    };

    void gather(WorldState& world, Workers& workers);
    /// Null unless its bounds wrap.
    const PeriodicBox* boxOf(const WorldState& world, const Flock& flock);
    void findPairsOf(std::uint32_t self, std::vector<Pair>& pairs) const;
    /// Sorts the pairs into islands: sets of agents that are joined by them.
    void findIslands(std::size_t tasks);
    void solve(std::span<Pair> island, const WorldState& world, const SolidsInPlace& solids, Scratch& scratch);
    Body bodyOf(std::uint32_t owner, const SolidsInPlace& solids, Scratch& scratch) const;
    /// One round over an island. Returns the deepest overlap that it met, as a share of the two radii.
    static float separate(std::span<const Pair> island, std::span<Body> bodies);
    void scatter(const Body& body, bool isWalledIn, float dt) const;

    std::vector<Owner> owners_;
    std::vector<BodyGrid::Group> groups_;
    std::vector<PeriodicBox> boxes_;
    float largestWrapped_ = 0;  ///< The greatest radius in any of those.
    BodyGrid grid_;
    std::vector<std::vector<Pair>> found_;  ///< By task.
    std::vector<std::uint32_t> parents_;    ///< By owner, toward the root of its island.
    std::vector<std::uint32_t> indexOf_;    ///< By owner: a root's among the islands, and then each one's in its own.
    std::vector<std::uint32_t> islandEnds_;
    std::vector<Pair> pairs_;  ///< Island by island.
    std::vector<Scratch> scratch_;
};

}  // namespace covey
