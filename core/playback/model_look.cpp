#include "core/playback/model_look.h"

#include <algorithm>
#include "core/playback/looks.h"

namespace covey {
namespace {

/// What turns that axis to +Z.
Placement turnFrom(Forward forward) {
    constexpr std::array<Vec3, 6> degrees{{{0, 0, 0}, {0, 180, 0}, {0, -90, 0}, {0, 90, 0}, {90, 0, 0}, {-90, 0, 0}}};
    return Placement::from({}, degrees.at(std::size_t(forward)), Vec3(1));
}

}  // namespace

std::optional<ModelLook> ModelLook::ofAppearance(const ResolvedEntity& entity) {
    const std::optional<Appearance>& look = entity->appearance;
    if (!look || look->model.empty()) return std::nullopt;
    const Loaded<Figure> figure = figureOf(look->model, look->node);
    if (!figure) return std::nullopt;
    ModelLook result{*figure, turnFrom(look->forward)};
    if (look->color != Appearance().color) result.tint = look->color;
    const Agent agent = entity->agent.value_or(Agent{});
    const bool stands = entity->hasMembers() && agent.plane == Plane::Xz;
    float scale = look->scale;
    if (entity->hasMembers() && look->fit) {
        const Aabb box = (*figure)->bounds.placed(result.fix);
        const Vec3 half = (box.high - box.low) / 2.F;
        result.fix.origin = -box.center() + worldUp * (stands ? half.y : 0);
        scale *= agent.radius / std::max({half.x, stands ? 0 : half.y, half.z, 1e-9F});
    }
    // One that keeps to the level has its feet at the bottom of its sphere.
    result.fix = Placement::from(worldUp * (stands ? -agent.radius : 0), {}, Vec3(scale)) * result.fix;
    return result;
}

std::optional<ModelLook> ModelLook::ofObstacle(const Plan& plan, EntityIndex entity) {
    const std::optional<Obstacle>& obstacle = plan.entity(entity)->obstacle;
    if (!obstacle || obstacle->shape != SolidShape::Mesh) return std::nullopt;
    const Loaded<Figure> figure = figureOf(obstacle->mesh, obstacle->node);
    return figure ? std::optional(ModelLook{*figure}) : std::nullopt;
}

Beats::Beats(const Frame& frame, EntityIndex entity, const Figure& figure) : frame_(&frame), figure_(&figure) {
    const ResolvedEntity& resolved = frame.scene().entities[entity];
    if (!figure.clips.empty()) usual_ = figure.clipNamed(resolved->appearance.value_or(Appearance{}).clip);
    const std::optional<std::size_t> carriers = frame.plan().flockUnder(resolved.mount);
    if (!carriers) return;
    plan_ = &frame.plan().flocks[*carriers];
    flock_ = &frame.world().flocks[*carriers];
    isOwn_ = plan_->entity == entity;
    random_ = Random(0, resolved.id, "beat");
    const std::optional<StateMachine>& machine = resolved->stateMachine;
    for (std::size_t state = 0; isOwn_ && usual_ && machine && state < machine->states.size(); ++state)
        byState_.emplace_back(machine->states[state].clip.empty() ? usual_
                                                                  : figure.clipNamed(machine->states[state].clip));
}

Beat Beats::beatOf(std::optional<std::size_t> clip, double seconds, float offset) const {
    const float length = clip ? figure_->clips[*clip].seconds : 0;
    const double turns = length > 0 ? seconds / length + offset : 0;
    return {clip, float(turns - std::floor(turns))};
}

Beats::Blend Beats::of(std::size_t slot) const {
    constexpr float fadeSeconds = 0.2F;
    Random own = random_.of(flock_->index[slot]);
    const float offset = own.unit();
    double seconds = frame_->time() * own.between(0.92F, 1.08F);
    if (const std::optional<StridePlan>& stride = plan_->stride; stride && isOwn_) {
        const float now = flock_->now.column(stride->column)[slot];
        seconds =
            now - std::max(now - flock_->before.column(stride->column)[slot], 0.F) * frame_->lag() / frame_->plan().dt;
    }
    if (const Land* land = isOwn_ ? perchOf(*plan_, *flock_, slot) : nullptr; land && usual_)
        return {
            beatOf(land->clip.empty() ? std::nullopt : std::optional(figure_->clipNamed(land->clip)), seconds, offset)};
    const std::optional<MachinePlan>& machine = plan_->machine;
    if (!machine || byState_.empty()) return {beatOf(usual_, seconds, offset)};

    Blend blend{beatOf(byState_[plan_->stateOf(flock_->now, slot)], seconds, offset)};
    const float age = flock_->now.column(machine->ageColumn)[slot] * frame_->plan().dt;
    const float cause = flock_->now.column(machine->causeColumn)[slot];
    const std::optional<StateMachine>& written = frame_->plan().entity(plan_->entity)->stateMachine;
    if (age >= fadeSeconds || cause < 0 || !written || std::size_t(cause) >= written->transitions.size()) return blend;
    if (const std::optional<std::size_t> last = written->find(written->transitions[std::size_t(cause)].from))
        blend = {blend.now, beatOf(byState_[*last], seconds, offset), std::max(age, 0.F) / fadeSeconds};
    return blend;
}

float beatPhase(float beatsPerSecond, double time, Random random) {
    const float pace = random.between(0.85F, 1.15F);
    const double beats = time * beatsPerSecond * pace + random.unit();
    return float(beats - std::floor(beats));
}

}  // namespace covey
