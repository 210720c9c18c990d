// One cloth's tick around its solver. Each vertex gets its wind, the substeps run in as many rounds as the collider
// asks for, and the pins are put exactly in place.

#include "core/sim/cloth/cloth_stepper.h"

#include <algorithm>
#include <utility>

#include "core/base/workers.h"
#include "core/sim/members/compensation.h"
#include "core/sim/world.h"

namespace covey {

template <class Work>
void ClothStepper::forVertices(const Work& work) {
    const auto columns = std::size_t(grid_.columns());
    workers_->inRanges(columns * std::size_t(grid_.rows()), [&](std::size_t first, std::size_t count) {
        std::size_t column = first % columns;
        std::size_t cell = grid_.cellAt(int(column), int(first / columns));
        for (std::size_t vertex = first; vertex < first + count; ++vertex, ++cell) {
            work(vertex, cell);
            if (++column < columns) continue;
            cell += std::size_t(grid_.rowStride()) - std::exchange(column, 0);
        }
    });
}

void ClothStepper::tick(WorldState& world, std::size_t which, const SolidsInPlace& solids, const WindField& windField,
                        ClothSolver* solver, const std::atomic<bool>* abandon) {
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
    const bool hasGround = world.plan->scene().settings.ground;
    // One that sinks while there is no ground is not lifted when an edit brings one.
    if (!hasGround && state.isAboveGround) state.isAboveGround = state.liesAboveGround();
    const bool isOnGround = hasGround && state.isAboveGround;

    dt_ = world.plan->dt;
    pins_ = cloth.pinnedVertices(std::move(pins_));
    grid_.constants = ClothConstants::of(cloth, placement, dt_);
    pack(cloth, state, placement, windField);
    const bool mayTouch = isOnGround || solids.obstacles().count() > 0;
    if (mayTouch) collider_.survey(solids, world.parameters.entityCount(), dt_);
    grid_.hasGround = isOnGround && collider_.isNearGround();
    grid_.hasContacts = mayTouch && collider_.isNearObstacles();
    grid_.isRelative = grid_.hasContacts || grid_.constants.substeps > ClothConstants::manySubsteps ||
                       needsCompensation(placement.origin, grid_.constants.seconds);
    solveInRounds(solver, abandon);
    unpack(cloth, state, placement, isOnGround);
}

void ClothStepper::solveInRounds(ClothSolver* solver, const std::atomic<bool>* abandon) {
    const int rounds = grid_.hasContacts ? collider_.rounds() : 1;
    grid_.constants.cutInto(rounds, dt_);
    for (int round = 0; round < rounds; ++round) {
        grid_.needsNormals = round + 1 == rounds;
        if (grid_.isRelative) beginRound();
        if (grid_.hasContacts) collider_.findContacts(round);
        if (!solver || !solver->solve(grid_)) solveCloth(grid_, simd_, *workers_, abandon);
        if (grid_.isRelative) endRound();
        if (grid_.hasContacts) collider_.keepApart(round);
    }
}

void ClothStepper::pack(const Cloth& cloth, const ClothState& state, const AffineTransform& placement,
                        const WindField& windField) {
    grid_.reset(state.columns, state.rows, *workers_);
    forVertices([&](std::size_t vertex, std::size_t cell) {
        grid_[ClothGrid::Position].set(cell, state.position[vertex]);
        grid_[ClothGrid::Velocity].set(cell, state.velocity[vertex]);
        grid_.column(ClothGrid::Free)[cell] = 1;
        if (!windField.isStill()) grid_[ClothGrid::Wind].set(cell, windField.velocityAt(state.position[vertex]));
    });
    // A pin glides to where its entity has got to, through anything.
    for (const std::size_t pin : pins_) {
        const std::size_t cell = grid_.cellAt(int(pin) % state.columns, int(pin) / state.columns);
        grid_[ClothGrid::Velocity].set(cell, (placement.point(cloth.restPlaceOf(pin)) - state.position[pin]) / dt_);
        grid_.column(ClothGrid::Free)[cell] = 0;
    }
}

void ClothStepper::beginRound() {
    std::copy_n(grid_.column(ClothGrid::Position), 3 * grid_.columnSize(), grid_.column(ClothGrid::Start));
    std::fill_n(grid_.column(ClothGrid::Position), 3 * grid_.columnSize(), 0.F);
}

void ClothStepper::endRound() {
    const ClothGrid::Column moves = positionsBefore(grid_.constants.substeps);
    forVertices([&](std::size_t /*vertex*/, std::size_t cell) {
        grid_[ClothGrid::Position].set(cell, grid_[ClothGrid::Start][cell] + grid_[moves][cell]);
        grid_[ClothGrid::Velocity].set(cell, grid_[ClothGrid::Column(moves + 3)][cell]);
    });
}

void ClothStepper::unpack(const Cloth& cloth, ClothState& state, const AffineTransform& placement, bool isOnGround) {
    std::swap(state.before, state.position);
    const ClothGrid::Column positions =
        grid_.isRelative ? ClothGrid::Position : positionsBefore(grid_.constants.substeps);
    forVertices([&](std::size_t vertex, std::size_t cell) {
        Vec3& position = state.position[vertex] = grid_[positions][cell];
        // An obstacle may have pressed it down.
        if (isOnGround) position.y = std::max(position.y, ClothConstants::leastThickness);
        state.velocity[vertex] = grid_[ClothGrid::Column(positions + 3)][cell];
        state.normal[vertex] = grid_[ClothGrid::Normal][cell];
    });
    for (const std::size_t pin : pins_) state.position[pin] = placement.point(cloth.restPlaceOf(pin));
    state.held = placement;
}

}  // namespace covey
