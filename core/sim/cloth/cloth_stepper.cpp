// One cloth's tick around its solver. Before the substeps, each vertex gets its wind and one plane that stands for the
// nearest obstacle. After them, each move is swept, so no vertex passes through an obstacle that stands still, and the
// pins are put exactly in place.

#include "core/sim/cloth/cloth_stepper.h"

#include "core/base/workers.h"
#include "core/sim/world.h"

namespace covey {
namespace {

/// Around all that it may touch in a tick.
Aabb reachOfCloth(const ClothState& state, float dt, float margin) {
    Aabb box{state.position.front(), state.position.front()};
    float fastest = 0;
    for (std::size_t vertex = 0; vertex < state.position.size(); ++vertex) {
        box = box.joined({state.position[vertex], state.position[vertex]});
        fastest = std::max(fastest, lengthSquared(state.velocity[vertex]));
    }
    return box.grown(2 * std::sqrt(fastest) * dt + margin);
}

}  // namespace

template <class Work>
void ClothStepper::forVertices(const ClothState& state, const Work& work) {
    workers_->inRanges(state.position.size(), [&](std::size_t first, std::size_t count) {
        std::size_t column = first % std::size_t(state.columns);
        std::size_t cell = grid_.cellAt(int(column), int(first / std::size_t(state.columns)));
        for (std::size_t vertex = first; vertex < first + count; ++vertex, ++cell) {
            work(vertex, cell);
            if (++column < std::size_t(state.columns)) continue;
            cell += std::size_t(grid_.rowStride()) - std::exchange(column, 0);
        }
    });
}

void ClothStepper::tick(WorldState& world, std::size_t which, const SolidsInPlace& solids, const WindField& windField,
                        ClothSolver* solver) {
    const ResolvedEntity& entity = world.entity(world.plan->cloths[which]);
    const Cloth& cloth = known(entity->cloth);
    const Attachment& attachment = entity.attachment;
    ClothState& state = world.clothStates[which];
    if (!world.isPresent(attachment)) return;
    const AffineTransform placement = world.place(attachment);
    const Flock* carriers = attachment.carrier ? world.flockOf(*attachment.carrier) : nullptr;
    const float diagonal = glm::length(placement.vector({cloth.width, cloth.height, 0}));
    if ((carriers && carriers->jumped[carriers->leaderSlot] != 0) ||
        glm::distance(placement.origin, state.held.origin) > diagonal)
        state.carryTo(placement);

    dt_ = world.plan->dt;
    pins_ = cloth.pinnedVertices(std::move(pins_));
    grid_.constants = ClothConstants::of(cloth, placement, dt_);
    near_.clear();
    if (solids.obstacles().count() > 0)
        solids.findNear(reachOfCloth(state, dt_, 4 * grid_.constants.thickness()), world.parameters.entityCount(),
                        near_);
    pack(cloth, state, placement, windField);
    if (!solver || !solver->solve(grid_)) solveCloth(grid_, simd_, *workers_);
    unpack(cloth, state, placement);
}

void ClothStepper::pack(const Cloth& cloth, const ClothState& state, const AffineTransform& placement,
                        const WindField& windField) {
    grid_.reset(state.columns, state.rows);
    grid_.hasContacts = !near_.empty();
    forVertices(state, [&](std::size_t vertex, std::size_t cell) {
        grid_[ClothGrid::Position].set(cell, state.position[vertex]);
        grid_[ClothGrid::Velocity].set(cell, state.velocity[vertex]);
        grid_.column(ClothGrid::Free)[cell] = 1;
        if (!windField.isStill()) grid_[ClothGrid::Wind].set(cell, windField.velocityAt(state.position[vertex]));
        if (grid_.hasContacts)
            faceObstacles(cell, state.position[vertex], 2 * glm::length(state.velocity[vertex]) * dt_);
    });
    // A pin glides to where its entity has got to, through anything.
    for (const std::size_t pin : pins_) {
        const std::size_t cell = grid_.cellAt(int(pin) % state.columns, int(pin) / state.columns);
        grid_[ClothGrid::Velocity].set(cell, (placement.point(cloth.restPlaceOf(pin)) - state.position[pin]) / dt_);
        grid_[ClothGrid::Surface].set(cell, Vec3(0));
        grid_.column(ClothGrid::SurfaceLevel)[cell] = grid_.column(ClothGrid::Free)[cell] = 0;
    }
}

void ClothStepper::faceObstacles(std::size_t cell, Vec3 position, float reach) {
    const float thickness = grid_.constants.thickness();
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

void ClothStepper::unpack(const Cloth& cloth, ClothState& state, const AffineTransform& placement) {
    std::swap(state.before, state.position);
    const ClothGrid::Column positions = positionsBefore(grid_.constants.substeps);
    forVertices(state, [&](std::size_t vertex, std::size_t cell) {
        Vec3 position = grid_[positions][cell];
        state.velocity[vertex] = grid_[ClothGrid::Column(positions + 3)][cell];
        state.normal[vertex] = grid_[ClothGrid::Normal][cell];
        // One plane cannot hold a vertex in a corner, or one that is flung.
        const Vec3 from = state.before[vertex];
        for (const PlacedObstacle* obstacle : near_) {
            const bool mayHit = !obstacle->motion && obstacle->bounds.overlaps(Aabb::around(from, position));
            const std::optional<Solid::Hit> hit = mayHit ? obstacle->sweep(from, position - from) : std::nullopt;
            if (!hit) continue;
            position = glm::mix(from, position, hit->share * 0.5F);
            state.velocity[vertex] = across(state.velocity[vertex], hit->normal);
        }
        state.position[vertex] = position;
    });
    for (const std::size_t pin : pins_) state.position[pin] = placement.point(cloth.restPlaceOf(pin));
    state.held = placement;
}

}  // namespace covey
