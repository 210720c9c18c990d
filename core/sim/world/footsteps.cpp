#include "core/sim/world/footsteps.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/assets/shapes/shapes.h"
#include "core/sim/world/world_state.h"

namespace covey {
namespace {

/// In meters. The speeds and lengths below are those of a person of this height.
constexpr float usualHeight = 1.75F;

/// In m/s, and negative if it goes backward. A sidestep counts for a little, so that the legs do not stand still.
float steppingSpeed(const Flock& flock, const Members& members, std::size_t slot) {
    const Vec3 velocity = members[Members::Velocity][slot] * flock.parameters.agent.freeAxes();
    if (velocity == Vec3(0)) return 0;
    const float ahead = glm::dot(velocity, flock.poseIn(members, slot).z);
    const float speed = std::sqrt(glm::mix(ahead * ahead, lengthSquared(velocity), 0.3F));
    return ahead < -0.3F * speed ? -speed : speed;
}

/// It closes most of the gap in a fifth of a second, and all of it soon after.
float gaitToward(float from, float to, float dt) {
    const float most = std::clamp(10 * std::abs(to - from), 0.5F, 5.F) * dt;
    return std::clamp(to, from - most, from + most);
}

/// In meters. Nothing if what the entity draws has no legs to go on.
std::optional<float> figureHeightOf(const ResolvedEntity& entity) {
    const std::optional<Appearance>& look = entity->appearance;
    if (!look) return std::nullopt;
    const Agent agent = entity->agent.value_or(Agent{});
    if (look->model.empty()) {
        if (!hasLegs(look->shape)) return std::nullopt;
        const float radius = entity->hasMembers() ? agent.radius : 0.5F;
        return (look->shape == Shape::Deer ? deerHeightInRadii : personHeightInRadii) * radius * look->scale *
               entity.attachment.local.meanScale();
    }
    if (!entity->hasMembers() || agent.plane != Plane::Xz) return std::nullopt;
    // The model may not be there. A person has a radius of about 0.3 m, and an animal's is half of its length.
    return std::max(agent.height.value_or(0), agent.radius * usualHeight / 0.3F);
}

/// What the size of the entity's figure is in proportion to.
float figureSizeOf(const ResolvedEntity& entity) {
    const std::optional<Appearance>& look = entity->appearance;
    if (!look) return 1;
    const bool fitsRadius = entity->agent && entity->hasMembers() && (look->model.empty() || look->fit);
    return std::max(look->scale * entity.attachment.local.meanScale() * (fitsRadius ? entity->agent->radius : 1),
                    1e-6F);
}

}  // namespace

void Footsteps::addTo(Plan& plan) {
    for (EntityIndex index = 0; index < plan.scene().entities.size(); ++index) {
        const ResolvedEntity& entity = plan.scene().entities[index];
        const std::optional<float> height = figureHeightOf(entity);
        const std::optional<std::size_t> carrier = plan.flockUnder(entity.attachment);
        if (!height || !carrier) continue;
        // The flock's own figure counts for more than one that rides on it.
        FlockPlan& flock = plan.flocks[*carrier];
        if (!flock.footsteps || entity->hasMembers()) flock.footsteps = Footsteps(plan, flock, index, *height);
    }
}

Footsteps::Footsteps(const Plan& plan, FlockPlan& flock, EntityIndex figure, float height)
    : column_(flock.attributes.addVisual<Footwork>("footwork")),
      figure_(figure),
      height_(std::max(height, 1e-3F)),
      writtenSize_(figureSizeOf(plan.scene().entities[figure])),
      // A model's walk and run are seldom made to be blended for long, and its feet would slide.
      jogs_(known(plan.scene().entities[figure]->appearance).model.empty()) {
    if (const std::optional<Layers>& layers = plan.scene().entities[flock.entity]->layers;
        layers && std::ranges::any_of(layers->layers, &Layer::changesSteps))
        layeredColumn_ = flock.attributes.addVisual<Footwork>("layered footwork");
}

float Footsteps::growthIn(const WorldState& world) const { return figureSizeOf(world.entity(figure_)) / writtenSize_; }

float Footsteps::gaitAt(const Flock& flock, std::size_t slot, float speed, float last) const {
    constexpr float slowestStep = 0.02F;
    constexpr float fastestWalk = 1.9F;
    constexpr float breakIntoRun = 2.2F;
    constexpr float slowestRun = 2.8F;
    // Animals change their gait at speeds that grow with the root of their size (Alexander's Froude number).
    const float pace = std::abs(speed) * std::sqrt(usualHeight / height_);
    if (pace < slowestStep) return 0;
    if (!jogs_ && pace > (last > 1 ? fastestWalk : breakIntoRun)) return 2;
    if (jogs_ && pace > fastestWalk) return 1 + std::min((pace - fastestWalk) / (slowestRun - fastestWalk), 1.F);
    // Steps grow in length and in rate alike, so each with the root of the speed. Each member has its own speed for
    // full steps, so that those who set off together do not march.
    const float fullWalk = flock.parameters.variety.of(flock.index[slot]).of(100).between(1, 1.6F);
    return std::min(std::sqrt(pace / fullWalk), 1.F);
}

Footwork Footsteps::firstOf(const Flock& flock, std::size_t slot, float speed) const {
    // One that is born on the move is anywhere in its stride.
    const float gait = gaitAt(flock, slot, speed, 0);
    const float start = flock.parameters.variety.of(flock.index[slot]).of(101).between(1, 9) * height_;
    return {.distance = start, .walked = gait > 0 ? start : 0, .gait = gait, .hasBegun = 1};
}

void Footsteps::advance(Flock& flock, std::size_t first, std::size_t count, float dt, float growth) const {
    const float halfStep = 0.3F * height_ / usualHeight;
    // Distances are those that the figure would cover at its written size.
    const float shrinking = 1 / std::clamp(growth, 1e-3F, 1e3F);
    const float slowing = std::sqrt(shrinking);
    for (std::size_t slot = first; slot < first + count; ++slot) {
        Footwork& feet = flock.now[column_][slot];
        if (feet.hasBegun == 0) feet = firstOf(flock, slot, steppingSpeed(flock, flock.before, slot) * slowing);
        const float speed = steppingSpeed(flock, flock.now, slot);
        const Footwork last = feet;
        feet.gait = gaitToward(feet.gait, gaitAt(flock, slot, speed * slowing, feet.gait), dt);
        const float step = speed * dt * shrinking;
        feet.distance += step;
        if (feet.gait == 0) {
            // It will set off with one foot under it, which then need not slide out to a stride.
            if (last.gait == 0) feet.walked = feet.ran = 0;
            continue;
        }
        // That foot is `walked * stepShare` behind it, and must stay there as the step lengthens.
        if (feet.gait > last.gait && feet.ran == 0 && std::abs(feet.walked) < halfStep)
            feet.walked *= last.stepShare() / feet.stepShare();
        const float gone = step / std::max(feet.stepShare(), 0.05F);
        feet.walked += gone * (1 - feet.runShare());
        feet.ran += gone * feet.runShare();
    }
}

bool Footsteps::isLayered(const Flock& flock, std::size_t slot) const {
    return layeredColumn_ && flock.before[*layeredColumn_][slot].hasBegun != 0;
}

void Footsteps::advanceLayered(Flock& flock, Flock& shown, std::size_t slot, float dt, float growth) const {
    if (!layeredColumn_) return;
    // Until its first tick it has the simulation's.
    if (const Footwork& last = flock.before[*layeredColumn_][slot]; last.hasBegun != 0) {
        shown.before[column_][slot] = shown.now[column_][slot] = last;
        advance(shown, slot, 1, dt, growth);
    }
    flock.now[*layeredColumn_][slot] = shown.now[column_][slot];
}

Footwork Footsteps::at(const Flock& flock, std::size_t slot, float blend) const {
    const Footwork& now = flock.now[column_][slot];
    if (now.hasBegun == 0) return firstOf(flock, slot, steppingSpeed(flock, flock.now, slot));
    if (blend == 1 || flock.jumped[slot] != 0) return now;
    Footwork before = flock.before[column_][slot];
    if (before.hasBegun == 0) before = firstOf(flock, slot, steppingSpeed(flock, flock.before, slot));
    return {std::lerp(before.distance, now.distance, double(blend)),
            std::lerp(before.walked, now.walked, double(blend)), std::lerp(before.ran, now.ran, double(blend)),
            std::lerp(before.gait, now.gait, blend), 1};
}

}  // namespace covey
