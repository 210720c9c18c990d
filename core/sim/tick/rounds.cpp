#include "core/sim/tick/rounds.h"

namespace covey {
namespace {

/// Moves the cloth and the cameras this share of the way to the next round's. The solver then mends what that does to
/// the cloth's lengths and contacts.
void drawToward(const WorldState& next, float share, WorldState& world) {
    for (std::size_t at = 0; at < world.clothStates.size(); ++at) {
        ClothState& cloth = world.clothStates[at];
        const ClothState& goal = next.clothStates[at];
        if (cloth.position.size() != goal.position.size()) continue;
        for (std::size_t vertex = 0; vertex < cloth.position.size(); ++vertex) {
            cloth.position[vertex] = glm::mix(cloth.position[vertex], goal.position[vertex], share);
            cloth.velocity[vertex] = glm::mix(cloth.velocity[vertex], goal.velocity[vertex], share);
            cloth.normal[vertex] =
                unitOr(glm::mix(cloth.normal[vertex], goal.normal[vertex], share), goal.normal[vertex]);
        }
    }
    for (std::size_t at = 0; at < world.cameras.size(); ++at) {
        CameraRig::Focus& focus = world.cameras[at].now;
        focus = {glm::mix(focus.followed, next.cameras[at].now.followed, share),
                 glm::mix(focus.watched, next.cameras[at].now.watched, share)};
    }
}

}  // namespace

void advanceRound(WorldState& world) {
    const Settings& settings = world.plan->scene().settings;
    const auto [period, overlap, leadIn] = settings.round;
    if (world.tick == -overlap) {
        // Those that live now will be the last round's.
        for (Particles& particles : world.particles)
            particles.dropUnless([](std::uint32_t /*member*/) { return false; });
        world.roundStart = std::make_shared<const WorldState>(world);
    }
    if (world.tick == period) {
        WorldState next = std::move(world.nextRound.front());
        next.ticksBefore = world.ticksBefore + period;
        next.roundStart = std::move(world.roundStart);
        next.layerWarnings = std::move(world.layerWarnings);
        world = std::move(next);
    }
    if (world.tick == period - overlap) world.nextRound = {*world.roundStart};
    if (world.nextRound.empty()) return;
    const float done = settings.handOverAt(double(world.tick - 1));
    if (const float step = settings.handOverAt(double(world.tick)) - done; step > 0)
        drawToward(world.nextRound.front(), step / (1 - done), world);
}

}  // namespace covey
