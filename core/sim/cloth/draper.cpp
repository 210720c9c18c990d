#include "core/sim/cloth/draper.h"

#include "core/base/workers.h"
#include "core/sim/world.h"

namespace covey {
namespace {

/// Around all that it may touch in a tick.
Aabb reachOfDrape(const Drape& drape, float dt, float margin) {
    Aabb box{drape.position.front(), drape.position.front()};
    float fastest = 0;
    for (std::size_t vertex = 0; vertex < drape.position.size(); ++vertex) {
        box = box.joined({drape.position[vertex], drape.position[vertex]});
        fastest = std::max(fastest, lengthSquared(drape.velocity[vertex]));
    }
    return box.grown(2 * std::sqrt(fastest) * dt + margin);
}

}  // namespace

template <class Work>
void Draper::forVertices(const Drape& drape, const Work& work) {
    workers_->inRanges(drape.position.size(), [&](std::size_t first, std::size_t count) {
        std::size_t column = first % std::size_t(drape.columns);
        std::size_t cell = grid_.cellAt(int(column), int(first / std::size_t(drape.columns)));
        for (std::size_t vertex = first; vertex < first + count; ++vertex, ++cell) {
            work(vertex, cell);
            if (++column < std::size_t(drape.columns)) continue;
            cell += std::size_t(grid_.rowStride()) - std::exchange(column, 0);
        }
    });
}

void Draper::tick(WorldState& world, std::size_t which, const SolidsInPlace& solids, const Air& air,
                  ClothSolver* solver) {
    const ResolvedEntity& entity = world.entity(world.plan->cloths[which]);
    const Cloth& cloth = known(entity->cloth);
    const Mount& mount = entity.mount;
    Drape& drape = world.drapes[which];
    if (!world.isPresent(mount)) return;
    const Placement placement = world.place(mount);
    const Flock* carriers = mount.carrier ? world.flockOf(*mount.carrier) : nullptr;
    const float diagonal = glm::length(placement.vector({cloth.width, cloth.height, 0}));
    if ((carriers && carriers->jumped[carriers->leaderSlot] != 0) ||
        glm::distance(placement.origin, drape.held.origin) > diagonal)
        drape.carryTo(placement);

    dt_ = world.plan->dt;
    pins_ = cloth.pinnedVertices(std::move(pins_));
    grid_.weave = Weave::of(cloth, placement, dt_);
    near_.clear();
    if (!solids.obstacles().empty())
        solids.findNear(reachOfDrape(drape, dt_, 4 * grid_.weave.thickness()), world.parameters.entityCount(), near_);
    pack(cloth, drape, placement, air);
    if (!solver || !solver->solve(grid_)) solveCloth(grid_, simd_, *workers_);
    unpack(cloth, drape, placement);
}

void Draper::pack(const Cloth& cloth, const Drape& drape, const Placement& placement, const Air& air) {
    grid_.reset(drape.columns, drape.rows);
    grid_.hasContacts = !near_.empty();
    forVertices(drape, [&](std::size_t vertex, std::size_t cell) {
        grid_[ClothGrid::Position].set(cell, drape.position[vertex]);
        grid_[ClothGrid::Velocity].set(cell, drape.velocity[vertex]);
        grid_.column(ClothGrid::Free)[cell] = 1;
        if (!air.isStill()) grid_[ClothGrid::Wind].set(cell, air.velocityAt(drape.position[vertex]));
        if (grid_.hasContacts)
            faceObstacles(cell, drape.position[vertex], 2 * glm::length(drape.velocity[vertex]) * dt_);
    });
    // A pin glides to where its entity has got to, through anything.
    for (const std::size_t pin : pins_) {
        const std::size_t cell = grid_.cellAt(int(pin) % drape.columns, int(pin) / drape.columns);
        grid_[ClothGrid::Velocity].set(cell, (placement.point(cloth.restPlaceOf(pin)) - drape.position[pin]) / dt_);
        grid_[ClothGrid::Surface].set(cell, Vec3(0));
        grid_.column(ClothGrid::SurfaceLevel)[cell] = grid_.column(ClothGrid::Free)[cell] = 0;
    }
}

void Draper::faceObstacles(std::size_t cell, Vec3 position, float reach) {
    const float thickness = grid_.weave.thickness();
    float closest = reach + 3 * thickness;
    for (const PlacedObstacle* obstacle : near_) {
        // The side that it is on is judged from where a moving obstacle would have carried it.
        const Vec3 point = obstacle->motion ? obstacle->motion->point(position) : position;
        const std::optional<Solid::Exit> gap = obstacle->bounds.overlaps(Aabb{point, point}.grown(closest))
                                                   ? obstacle->gapTo(point, closest)
                                                   : std::nullopt;
        if (!gap) continue;
        const float level = glm::dot(gap->direction, point) - gap->distance + thickness;
        closest = std::max(gap->distance, 0.F);
        grid_[ClothGrid::Surface].set(cell, gap->direction);
        grid_.column(ClothGrid::SurfaceLevel)[cell] = level;
    }
}

void Draper::unpack(const Cloth& cloth, Drape& drape, const Placement& placement) {
    std::swap(drape.before, drape.position);
    const ClothGrid::Column positions = positionsBefore(grid_.weave.substeps);
    forVertices(drape, [&](std::size_t vertex, std::size_t cell) {
        Vec3 position = grid_[positions][cell];
        drape.velocity[vertex] = grid_[ClothGrid::Column(positions + 3)][cell];
        drape.normal[vertex] = grid_[ClothGrid::Normal][cell];
        // One plane cannot hold a vertex in a corner, or one that is flung.
        const Vec3 from = drape.before[vertex];
        for (const PlacedObstacle* obstacle : near_) {
            const bool mayHit = !obstacle->motion && obstacle->bounds.overlaps(Aabb::around(from, position));
            const std::optional<Solid::Hit> hit = mayHit ? obstacle->sweep(from, position - from) : std::nullopt;
            if (!hit) continue;
            position = glm::mix(from, position, hit->share * 0.5F);
            drape.velocity[vertex] = across(drape.velocity[vertex], hit->normal);
        }
        drape.position[vertex] = position;
    });
    for (const std::size_t pin : pins_) drape.position[pin] = placement.point(cloth.restPlaceOf(pin));
    drape.held = placement;
}

}  // namespace covey
