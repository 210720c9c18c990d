// Land: picks a spot on a perch, comes down on it, sits, and takes off. A visit's spot and times are hashed from the
// member and the number of the visit, so none is stored, and a spot moves with its perch. The goal steers the approach,
// and asks PerchedLocomotion for the rest.

#include "core/sim/collision/ground.h"
#include "core/sim/compile/linker.h"
#include "core/sim/goals/land/land_fields.h"
#include "core/sim/locomotion/locomotion.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/obstacle_avoidance.h"
#include "core/sim/steering/response.h"

namespace covey {

namespace {

/// From this long before it would get there, its goals and limits give way to the landing.
constexpr float flareSeconds = 0.5F;

struct Visit {
    enum class Phase : std::uint32_t { Coming, Sitting, Away };  // NOLINT(performance-enum-size)

    Phase phase = Phase::Coming;
    std::int32_t wait = 0;  ///< Ticks left of its stay or its time away.
    std::uint32_t number = 0;

    void listParts(auto& part) {
        part("phase", phase, Phase::Away);
        part("wait", wait);
        part("number", number);
    }
};

/// Somewhere on top of it; over a hole in it, the next try.
std::optional<Vec3> spotOn(const PlacedObstacle& obstacle, Random random) {
    const Aabb box = obstacle.mesh ? obstacle.mesh->bounds() : obstacle.solid.bounds();
    const Vec3 move = worldUp * (box.low.y - box.high.y - 2);
    for (int tries = 0; tries < 12; ++tries) {
        Vec3 from = box.center() + random.inCube() * (box.high - box.low) * (tries < 11 ? 0.48F : 0);
        from.y = box.high.y + 1;
        if (const std::optional<Solid::Hit> hit = obstacle.sweep(from, move); hit && hit->normal.y > 0.6F)
            return from + move * hit->share;
    }
    return std::nullopt;
}

/// It aims above its spot until it is nearly there, and so comes down on it.
Vec3 approachOf(const Batch& batch, std::size_t member, Vec3 spot) {
    const Vec3 offset = flatOffset(batch, member, spot);
    return offset +
           worldUp * batch.parameters->agent.freeAxes() * std::min(0.5F * glm::length(Vec2(offset.x, offset.z)), 3.F);
}

Perch& perchOf(const Batch& batch, std::size_t member) {
    return batch.attribute(known(batch.plan->columns.perch), member);
}

/// Asks that a flyer point the way that it is going on the level, and up by this tangent.
void pointBody(const Batch& batch, std::size_t member, float rise) {
    constexpr float degreesPerSecond = 300;
    const Vec3 front = batch.flock->poseIn(batch.flock->before, batch.first + member).z;
    const Vec3 level = across(batch.velocity(member) + front, worldUp);
    requestFacing(batch, member, unitOr(level, modelFront) + worldUp * rise, degreesPerSecond);
}

/// A bird slows to where it can turn onto its spot, or it would fly round it for ever.
float approachSpeed(const Batch& batch, std::size_t member, float distance) {
    const float usual = batch.usualSpeed(member);
    return batch.plan->flies ? std::min(usual, std::sqrt(batch.limits->maxAcceleration[member] * distance / 2)) : usual;
}

/// True once it is down.
bool comeDown(const Batch& batch, std::size_t member, Vec3 spot) {
    const float distance = glm::length(flatOffset(batch, member, spot));
    const float fastest = std::max(batch.usualSpeed(member), batch.limits->maxSpeed[member] / 2);
    const float flare = fastest * flareSeconds + 2 * batch.limits->radius[member];
    if (distance > flare) return false;
    const float speed = fastest * std::sqrt(distance / flare) * 0.7F;
    if (distance <= std::max(speed * batch.dt, 0.1F * batch.limits->radius[member])) return true;
    // On a slope, or beside a ridge, its body meets the perch before its center gets to the spot.
    if (const auto touch = batch.plan->columns.touch;
        touch && batch.attribute(*touch, member) && distance <= 1.5F * batch.limits->radius[member])
        return true;
    // Its own velocity counts for less and less.
    const float grip = std::min(batch.dt * (6 + 30 * (1 - distance / flare)), 1.F);
    perchOf(batch, member) = {
        Perch::Move::Fly,
        glm::mix(batch.velocity(member), unitOr(approachOf(batch, member, spot), Vec3(0)) * speed, grip)};
    // A bird rears up, and brakes on its wings.
    if (batch.plan->flies) pointBody(batch, member, 1.2F * std::min(2 * (1 - distance / flare), 1.F));
    return false;
}

class LandGoal : public Goal {
public:
    LandGoal(const Land& goal, std::span<const EntityIndex> perches, Linker& linker)
        : random_(linker.random("land")), visit_(linker.column<Visit>("land " + goal.id)) {
        for (const EntityIndex perch : perches)
            places_.push_back({perch, linker.scene().entities[perch]->path.value_or(Path{}).polyline({})});
        if (goal.target.starts_with('@')) memory_ = linker.target(goal.target);
        linker.columns().perch = linker.column<Perch>("perch", {}, Reset::EachTick);
        if (linker.flock().flies) linker.needFacing();
    }

    void onInactive(const Batch& batch) const override {
        for (std::size_t member = 0; member < batch.count; ++member)
            if (batch.weights[member] == 0) advanceVisit(batch, member);
    }

    void push(const Batch& batch, BatchVectors& push) const override {
        pushEach(batch, push, [&](std::size_t member) {
            Vec3 result(0);
            if (batch.attribute(visit_, member).phase == Visit::Phase::Coming && isWanted(batch, member)) {
                const Vec3 approach = approachOf(batch, member, spotOf(batch, member));
                const float speed = approachSpeed(batch, member, glm::length(approach));
                result =
                    pushToward(batch, member,
                               wayRound(batch, member, unitOr(approach, Vec3(0)), speed, glm::length(approach)), speed);
            }
            advanceVisit(batch, member);
            return result;
        });
    }

    void drawGuide(const Guide& guide) const override {
        for (const Place& place : places_)
            guide.debugLines->pen(LineStyle::Faint).line(guide.pose.origin, guide.frame->placeOf(place.entity).origin);
    }

private:
    struct Place {
        EntityIndex entity = 0;
        std::vector<Vec3> wire;  ///< Of a path, in its own space.
    };

    Random randomOf(const Batch& batch, std::size_t member) const {
        return random_.of(batch.index(member)).of(batch.attribute(visit_, member).number);
    }

    std::optional<QueryHit> recalled(const Batch& batch, std::size_t member) const {
        return batch.context->nearest(known(memory_), batch.position(member), batch.id(member));
    }
    bool isWanted(const Batch& batch, std::size_t member) const {
        return batch.weights[member] != 0 && (!memory_ || recalled(batch, member));
    }

    /// Where its feet go.
    Vec3 footholdOf(const Batch& batch, std::size_t member) const {
        if (memory_) return recalled(batch, member).value_or(QueryHit{batch.position(member)}).position;
        Random random = randomOf(batch, member);
        const Place& place = places_[random.bits() % places_.size()];
        const ResolvedEntity& entity = batch.context->world().entity(place.entity);
        const AffineTransform placement = batch.context->place(entity.attachment);
        const SolidsInPlace& solids = batch.context->solids();
        if (place.wire.size() > 1) {
            const std::size_t piece = random.bits() % (place.wire.size() - 1);
            return placement.point(glm::mix(place.wire[piece], place.wire[piece + 1], random.unit()));
        }
        if (const PlacedObstacle* own = solids.find(place.entity))
            return spotOn(*own, random).value_or(Vec3(placement.origin.x, own->bounds.high.y, placement.origin.z));
        const std::optional<Volume>& volume = entity->volume;
        if (!volume) return placement.origin;
        const Vec3 within = volume->shape == SolidShape::Box ? random.inCube() : random.inBall({1, 0, 1});
        Vec3 spot = placement.point(Vec3(within.x, 1, within.z) * volume->size / 2.F);
        float height = 0;
        solids.obstacles().forEach({{spot.x, 0, spot.z}, spot}, [&](const PlacedObstacle& obstacle) {
            height = std::max(height, Ground::under(std::array{&obstacle}, spot).height);
        });
        spot.y = height;
        return spot;
    }

    Vec3 spotOf(const Batch& batch, std::size_t member) const {
        return footholdOf(batch, member) + worldUp * (batch.limits->radius[member] * 1.02F);
    }

    void advanceVisit(const Batch& batch, std::size_t member) const {
        const auto& goal = batch.fields<Land>(member);
        Visit& visit = batch.attribute(visit_, member);
        const bool isWanted = this->isWanted(batch, member);
        const auto ticksOf = [&](const Range& seconds, int draw) {
            return std::int32_t(batch.context->plan().ticksIn(seconds.at(randomOf(batch, member).of(draw).unit())));
        };
        visit.wait = std::max(visit.wait - 1, 0);
        if (visit.phase == Visit::Phase::Away && visit.wait == 0) visit.phase = Visit::Phase::Coming;
        if (visit.phase == Visit::Phase::Coming && isWanted && comeDown(batch, member, spotOf(batch, member))) {
            visit.phase = Visit::Phase::Sitting;
            visit.wait = ticksOf(goal.stay, 1);
            batch.reportToSelf(member, "land");
        }
        if (visit.phase != Visit::Phase::Sitting) return;
        if (isWanted && visit.wait > 0) {
            perchOf(batch, member) = {Perch::Move::Sit, spotOf(batch, member), batch.plan->goals[batch.goal].key};
            if (batch.plan->flies) pointBody(batch, member, 0);
            return;
        }
        visit = {Visit::Phase::Away, isWanted ? ticksOf(goal.away, 2) : 0, visit.number + 1};
        const Vec3 direction =
            unitOr((batch.heading(member) + worldUp) * batch.parameters->agent.freeAxes(), batch.heading(member));
        // A bird leaps, and gathers the rest of its speed on the wing.
        const float speed = batch.plan->flies
                                ? 0.3F * batch.usualSpeed(member)
                                : std::max(batch.limits->minSpeed[member], batch.limits->maxSpeed[member] / 2);
        perchOf(batch, member) = {Perch::Move::Fly, direction * speed};
        batch.reportToSelf(member, "takeOff");
    }

    std::vector<Place> places_;          ///< Not empty, unless the perch is a memory.
    std::optional<std::size_t> memory_;  ///< Its target index.
    Random random_;
    Column<Visit> visit_;
};

}  // namespace

std::unique_ptr<Goal> Land::compile(Linker& linker) const {
    const std::vector<EntityIndex> perches = linker.scene().named(linker.entity(), target);
    return perches.empty() && !target.starts_with('@') ? nullptr : std::make_unique<LandGoal>(*this, perches, linker);
}

}  // namespace covey
