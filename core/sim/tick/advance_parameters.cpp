#include "core/sim/tick/advance_parameters.h"

namespace covey {

void advanceParameters(WorldState& world, Deriver& deriver) {
    Parameters& parameters = world.parameters;
    parameters.beginTick();
    applySlides(world);
    for (const auto& [entity, position, rotation] : world.moves)
        parameters.move(entity, position, rotation.value_or(parameters.entity(entity).transform.rotation));
    world.moves.clear();
    parameters.applyKeys(world.keyedSeconds(world.tick + 1));
    deriver.deriveChanged(world);
}

bool applySlides(WorldState& world) {
    bool hasAny = false;
    for (const Flock& flock : world.flocks) {
        const std::optional<Column<Slide>> column = flock.plan->columns.slide;
        if (!column || flock.count() == 0) continue;
        const Slide& slide = flock.now[*column][0];
        world.parameters.offset(flock.plan->entity, slide.between(slide.positions), slide.between(slide.rotations));
        hasAny = true;
    }
    return hasAny;
}

}  // namespace covey
