// Form: each member goes to a place of its own in a shape. A walker walks there. Any other is held by a Hover, since
// it has to stop in the air, whatever its least speed.

#include <fmt/format.h>

#include "core/schema/json/json_writer.h"
#include "core/sim/compile/linker.h"
#include "core/sim/goals/form/form_fields.h"
#include "core/sim/goals/form/place_assignment.h"
#include "core/sim/steering/agent_limits.h"
#include "core/sim/steering/blend.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

/// In which the goal takes a member over from its others, or lets it go.
constexpr float gripSeconds = 0.4F;
/// They mean to be there this long before the time that is asked.
constexpr float spareSeconds = 0.5F;

/// Changes with any edit that moves the shape's places within it.
std::uint64_t keyOfShape(const ResolvedEntity& shape) {
    // A saved game has the key, and may be loaded in another folder.
    const auto nameOf = [](const std::string& path) { return path.substr(path.rfind('/') + 1); };
    Hash hash;
    for (const char* component : {"transform", "text", "path", "volume", "obstacle"}) {
        Value fields = (*shape.written)[component];
        if (fields["mesh"].isText()) fields.edit("mesh") = nameOf(fields["mesh"].text());
        hash.addText(writeJsonLine(fields));
    }
    const Appearance look = shape->appearance.value_or(Appearance{});
    return hash.addText(nameOf(look.model)).addText(look.node).add(look.scale).add(shape.start).value();
}

class FormGoal : public Goal {
public:
    FormGoal(const Form& goal, EntityIndex shape, Linker& linker)
        : shape_(shape),
          column_(
              linker.column<FormPlace>(fmt::format("form {} {}", goal.id, keyOfShape(linker.scene().entities[shape])))),
          random_(linker.random("sway")) {
        const std::vector<Item<GoalBase>>& goals = known(linker.entity()->behavior).goals;
        const auto position = std::ranges::find(goals, &goal, &Item<GoalBase>::getIf<Form>) - goals.begin();
        PlaceAssignment::Entry entry{known(linker.plan().flockOf[linker.flock().entity]), std::size_t(position),
                                     column_};
        for (const ResolvedEntity& other : linker.scene().entities) {
            if (!other.isLocked() || std::ranges::count(linker.scene().formedBy(other), shape) == 0) continue;
            entry.locked += std::uint32_t(other->members());
            if (&other < &linker.entity()) entry.lockedFirst = entry.locked;
        }
        linker.survey<PlaceAssignment>().add(shape, entry);
        if (!linker.columns().walk) linker.columns().hover = linker.column<Hover>("hover");
    }

    /// Its work is done once the others are blended, but a walker has to know now whether it is led.
    void push(const Batch& batch, BatchVectors& push) const override {
        pushEach(batch, push, [&](std::size_t member) {
            if (batch.attribute(column_, member).count == 0) batch.wantNothing(member);
            return Vec3(0);
        });
    }

    bool afterBlend(const Batch& batch, Steering& steering) const override {
        BatchColumn<float> weights;
        weigh(batch, batch.goal, weights);
        for (float& weight : std::span(weights).first(batch.count)) weight = std::clamp(weight, 0.F, 1.F);
        Batch own = batch;
        own.weights = weights.data();
        const WorldState& world = batch.context->world();
        const std::array placements{placementOfShape(world, shape_), placementOfShape(world, shape_, true)};
        const PlacedObstacle* solid = batch.context->solids().find(shape_);
        for (std::size_t member = 0; member < batch.count; ++member) {
            FormPlace& part = batch.attribute(column_, member);
            part.isWanted = weights[member] > 0 ? 1 : 0;
            const float wanted = part.count == 0 ? 0 : weights[member];
            part.grip = std::min(wanted, part.grip + batch.dt / gripSeconds);
            if (part.grip == 0) continue;
            const Vec3 place = placements[0].point(part.place);
            const Vec3 drift =
                (placements[1].point(part.place) - place) / batch.dt * batch.parameters->agent.freeAxes();
            lead(own, member, place, drift, solid, steering);
        }
        return true;
    }

    void drawGuide(const Guide& guide) const override {
        const FormPlace& part = guide.flock->now[column_][guide.slot];
        if (part.count == 0) return;
        const Vec3 axes = guide.flock->parameters.agent.freeAxes();
        const Vec3 place =
            glm::mix(guide.pose.origin, placementOfShape(guide.world(), shape_, true).point(part.place), axes);
        guide.debugLines->pen(LineStyle::Volume).line(guide.pose.origin, place);
        guide.debugLines->pen(LineStyle::Volume, 9).dot(place);
    }

private:
    /// `solid` is the shape's obstacle, if it has one.
    void lead(const Batch& batch, std::size_t member, Vec3 place, Vec3 drift, const PlacedObstacle* solid,
              Steering& steering) const {
        const float share = batch.attribute(column_, member).grip * (1 - std::min(steering.evasion[member], 1.F));
        const std::optional<Column<Hover>> hover = batch.plan->columns.hover;
        const Vec3 offset =
            wayPast(batch, member, solid, flatOffset(batch, member, hover ? place + swayOf(batch, member) : place));
        if (!hover) {
            batch.headFor(member, std::uint32_t(shape_), glm::length(offset));
            overrule(batch, member, pushToRest(batch, member, offset, drift, 0, responseSeconds), share, steering);
            return;
        }
        const Vec3 acceleration = hoverToward(batch, member, offset, drift);
        // A flyer banks by this.
        overrule(batch, member, acceleration, share, steering);
        batch.attribute(*hover, member).add(acceleration, share);
    }

    /// A slow figure of its own about its place.
    Vec3 swayOf(const Batch& batch, std::size_t member) const {
        Random own = random_.of(batch.index(member));
        const double seconds = double(batch.tick) * batch.dt;
        const SinCos level = sinCosDegrees(own.between(70, 130) * seconds + own.between(0, 360));
        const SinCos bob = sinCosDegrees(own.between(120, 200) * seconds + own.between(0, 360));
        return Vec3(level.cos, bob.sin, level.sin) *
               (0.7F * batch.fields<Form>(member).sway * batch.limits->radius[member]);
    }

    /// `offset` or, if the shape's own solid is in the way, as far along a way round it.
    static Vec3 wayPast(const Batch& batch, std::size_t member, const PlacedObstacle* solid, Vec3 offset) {
        const Vec3 position = batch.position(member);
        const float radius = batch.limits->radius[member];
        const std::optional<Solid::Hit> hit =
            solid && glm::length(offset) > 3 * radius ? solid->sweep(position, offset) : std::nullopt;
        if (!hit) return offset;
        const Vec3 outward = unitOr(-flatOffset(batch, member, solid->bounds.center()), hit->normal);
        const Vec3 aside = unitOr(across(offset, outward), glm::cross(outward, batch.parameters->agent.levelUp()));
        // It turns aside as it comes near.
        const float nearness = std::min(8 * radius / std::max(hit->share * glm::length(offset), 1e-6F), 1.F);
        return unitOr(glm::mix(glm::normalize(offset), aside + outward * 0.2F, nearness), aside) * glm::length(offset);
    }

    static Vec3 hoverToward(const Batch& batch, std::size_t member, Vec3 offset, Vec3 drift) {
        const float response = std::max(0.08F, 2 * batch.dt);
        const float most = batch.limits->maxAcceleration[member];
        const float distance = glm::length(offset);
        // The speed from which it can still stop there, on half of what it has.
        const float braking = most / 2;
        const float knee = 2 * response * braking;
        float speed = std::min(std::sqrt(knee * knee + 2 * braking * distance) - knee, batch.limits->maxSpeed[member]);
        // With time to spare all slow down alike, and so arrive together.
        if (const std::optional<float> by = batch.fields<Form>().by) {
            const float left = *by - spareSeconds - float(batch.context->world().time());
            if (left > 0) speed = std::min(speed, 1.6F * distance / left);
        }
        const Vec3 direction = wayRound(batch, member, unitOr(offset, Vec3(0)), speed, distance);
        return cutTo(
            (cutTo(drift + direction * speed, batch.limits->maxSpeed[member]) - batch.velocity(member)) / response,
            most);
    }

    EntityIndex shape_;
    Column<FormPlace> column_;
    Random random_;
};

}  // namespace

std::unique_ptr<Goal> Form::compile(Linker& linker) const {
    const std::optional<EntityIndex> shape = linker.scene().lookUp(linker.entity(), target);
    if (!shape || !linker.scene().entities[*shape]->hasShapeToForm()) return nullptr;
    // A locked take that carries the shape has to be read in every tick.
    linker.target(target);
    linker.takeTargetIndexes();
    return std::make_unique<FormGoal>(*this, *shape, linker);
}

}  // namespace covey
