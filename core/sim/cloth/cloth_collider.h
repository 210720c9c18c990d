#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "core/sim/cloth/posed_obstacle.h"
#include "core/sim/cloth/triangle_contacts.h"
#include "core/sim/cloth_grid.h"
#include "core/sim/context/solids_in_place.h"

namespace covey {

class Workers;

/// Keeps a packed cloth off the obstacles during one tick. It keeps only working memory.
class ClothCollider {
public:
    ClothCollider(ClothGrid& grid, Workers& workers) : grid_(&grid), workers_(&workers) {}

    /// Finds what the cloth may touch in a tick of `dt` seconds. `noEntity` is an index that no entity has.
    void survey(const SolidsInPlace& solids, EntityIndex noEntity, float dt);
    bool isNearGround() const { return reach_.low.y <= ClothConstants::leastThickness; }
    bool isNearObstacles() const { return !near_.empty(); }
    /// Into how many the tick is cut, so that the contacts of one do not go stale.
    int rounds() const { return rounds_; }

    /// Before a round's substeps, from the `Start` column: sets the vertices' planes and the grid's contacts.
    void findContacts(int round);
    /// After them: takes back what would have passed through, in `Position` and `Velocity`.
    void keepApart(int round);

private:
    /// How far the vertex may get in this time, relative to any obstacle.
    float reachOf(std::size_t cell, float seconds) const;
    void countRounds();
    void pose(float share, std::vector<PosedObstacle>& posed) const;
    /// Those that may reach some rows of vertices in this round.
    const std::vector<const PosedObstacle*>& nearRows(int first, int count, std::size_t thread);
    void faceObstacles(int row, std::size_t thread);
    void touchSquares(int row, std::size_t thread);
    /// False if no vertex was behind a separating plane. With `retreats` it goes back along its way, and not straight
    /// out.
    bool enforcePlanes(bool retreats);
    void sweepVertex(std::size_t cell);

    ClothGrid* grid_;
    Workers* workers_;
    float dt_ = 0;
    int rounds_ = 1;
    Aabb reach_;            ///< Around all that it may touch in the tick.
    float extraSpeed_ = 0;  ///< In m/s: what the air, gravity, pins and obstacles may add to a vertex's own.
    std::vector<const PlacedObstacle*> near_;
    std::vector<PosedObstacle> posed_;                         ///< As the round begins.
    std::vector<PosedObstacle> posedAfter_;                    ///< The same ones, as it ends.
    std::vector<const PosedObstacle*> owners_;                 ///< By cell: what its plane stands for, or null.
    std::vector<std::array<TriangleContacts, 2>> rows_;        ///< Of a row's even squares, and its odd ones.
    std::vector<std::vector<const PosedObstacle*>> nearRows_;  ///< By thread.
};

}  // namespace covey
