// Moves overlapping solid agents apart, by projecting one pair at a time in proportion to their inverse masses, as in
// position-based dynamics (Müller and others, 2007). Pairs are taken in a fixed order on one thread, until no overlap
// is more than 0.4% or the rounds run out. No body leaves faster than it came.

#include "core/sim/collision/depenetration.h"

#include "core/sim/world/world_state.h"

namespace covey {
namespace {

constexpr int mostRounds = 60;
constexpr float tolerableOverlap = 0.004F;
/// Equal bodies wedge into an arch across a door. So those that are held up take turns, this long, to count as heavy.
constexpr double secondsInTurn = 0.5;

/// Whether it is hardly moving, with a long way or a corner still to go.
bool isHeldUp(const Flock& flock, std::size_t slot) {
    const std::optional<Column<bool>> isOnItsWay = flock.plan->columns.isOnItsWay;
    return isOnItsWay && flock.now[*isOnItsWay][slot] &&
           glm::length(flock.before[Members::Velocity][slot]) <= 0.3F * flock.parameters.agent.maxSpeed;
}

}  // namespace

void Depenetration::run(WorldState& world, const SolidsInPlace& solids, Workers& workers) {
    gather(world);
    if (bodies_.size() < 2) return;
    findContacts(workers);
    const auto forFlocks = [&](const auto& work) {
        std::size_t first = 0;
        for (Flock& flock : world.flocks) {  // NOLINT(misc-const-correctness): the last work moves it.
            if (!flock.plan->isSolid) continue;
            work(flock, std::span(bodies_).subspan(first, flock.count()));
            first += flock.count();
        }
    };
    forFlocks([&](const Flock& flock, std::span<Body> bodies) { findWalls(flock, solids, bodies); });
    findWalledIn();
    forFlocks([&](const Flock& flock, std::span<Body> bodies) {
        const auto turn = std::uint64_t(std::int64_t(world.time() / secondsInTurn));
        for (std::size_t slot = 0; slot < bodies.size(); ++slot)
            if (bodies[slot].isWalledIn && isHeldUp(flock, slot) &&
                flock.plan->tieBreaks.of(flock.index[slot]).of(turn).unit() < 0.2F)
                bodies[slot].give /= 12;
    });
    for (int round = 0; round < mostRounds && separate() > tolerableOverlap;) ++round;
    forFlocks([&](Flock& flock, std::span<Body> bodies) { scatter(bodies, flock, world.plan->dt); });
}

void Depenetration::gather(WorldState& world) {
    bodies_.clear();
    tree_.points().clear();
    largestRadius_ = 0;
    for (const Flock& flock : world.flocks) {
        const FlockPlan& plan = *flock.plan;
        const Agent& agent = flock.parameters.agent;
        for (std::size_t slot = 0; plan.isSolid && slot < flock.count(); ++slot) {
            const Vec3 position = flock.now[Members::Position][slot];
            tree_.points().push_back(
                {position, std::uint32_t(bodies_.size()), {std::uint32_t(plan.entity), flock.index[slot]}});
            bodies_.push_back({position, flock.parameters.radiusOf(flock.index[slot]),
                               plan.isKeyframed ? Vec3(0) : agent.freeAxes() / agent.mass});
            largestRadius_ = std::max(largestRadius_, bodies_.back().radius);
        }
    }
}

void Depenetration::findContacts(Workers& workers) {
    tree_.build(true, workers);
    constexpr std::size_t perTask = 256;
    workers.forEach((bodies_.size() + perTask - 1) / perTask, [&](std::size_t task, std::size_t /*thread*/) {
        for (std::size_t self = task * perTask; self < std::min((task + 1) * perTask, bodies_.size()); ++self) {
            Body& body = bodies_[self];
            // Each pair is the smaller one's. There is room for those that this pass will bring together.
            NearestList nearest(mostContacts, 1.3F * (body.radius + largestRadius_));
            tree_.search(body.position, nearest, [&](const QueryHit& other) {
                const float radius = bodies_[other.slot].radius;
                return std::pair(body.radius, self) < std::pair(radius, std::size_t{other.slot}) &&
                       glm::distance(other.position, body.position) < 1.3F * (body.radius + radius);
            });
            for (const NearestList::Entry& entry : nearest.entries()) body.others[body.contacts++] = entry.slot;
        }
    });
    for (Body& body : bodies_)
        for (const std::uint32_t other : std::span(body.others).first(body.contacts))
            body.isTouched = bodies_[other].isTouched = true;
}

void Depenetration::findWalls(const Flock& flock, const SolidsInPlace& solids, std::span<Body> bodies) {
    const std::optional<Gait>& walking = flock.parameters.walking;
    for (Body& body : bodies) {
        if (!std::exchange(body.isTouched, false)) continue;
        const Vec3 center = body.position + worldUp * (walking ? walking->waist(body.radius) - body.radius : 0);
        solids.findNear(Aabb{center, center}.grown(2 * body.radius), flock.plan->entity, near_);
        std::size_t found = 0;
        for (const PlacedObstacle* obstacle : near_) {
            const std::optional<Solid::Exit> gap =
                obstacle->mesh ? obstacle->mesh->gapTo(center, 1.5F * body.radius,
                                                       body.give.y == 0 ? center.y - 0.02F * body.radius : -everywhere)
                               : obstacle->solid.gapTo(center, 1.5F * body.radius);
            const Vec3 out = gap ? gap->direction * flock.parameters.agent.freeAxes() : Vec3(0);
            if (gap && lengthSquared(out) > 0.9F && found < body.walls.size())
                body.walls.at(found++) = {out,
                                          glm::dot(out, body.position) - std::max(gap->distance - body.radius, 0.F)};
        }
    }
}

void Depenetration::findWalledIn() {
    for (Body& body : bodies_) body.isWalledIn = body.walls[0].out != Vec3(0);
    for (bool hasSpread = true; std::exchange(hasSpread, false);) {
        for (Body& body : bodies_) {
            for (const std::uint32_t other : std::span(body.others).first(body.contacts)) {
                hasSpread = hasSpread || body.isWalledIn != bodies_[other].isWalledIn;
                body.isWalledIn = bodies_[other].isWalledIn = body.isWalledIn || bodies_[other].isWalledIn;
            }
        }
    }
}

float Depenetration::separate() {
    float deepest = 0;
    for (std::size_t self = 0; self < bodies_.size(); ++self) {
        Body& body = bodies_[self];
        for (const std::uint32_t index : std::span(body.others).first(body.contacts)) {
            Body& other = bodies_[index];
            const Vec3 offset = other.position - body.position;
            const float apart = body.radius + other.radius;
            if (lengthSquared(offset) >= apart * apart) continue;
            const Vec3 give = body.give + other.give;
            // Two on one point, or one over the other, leave it by chance.
            const Vec3 free = offset * glm::sign(give);
            const Vec3 normal = lengthSquared(free) > 1e-12F
                                    ? glm::normalize(free)
                                    : glm::sign(give) * Random().of(self).of(index).direction(
                                                            glm::sign(give) + Vec3(1, 0, 0) * float(give == Vec3(0)));
            const float softness = glm::dot(normal * normal, give);
            if (softness == 0) continue;
            const float depth = apart - glm::length(offset);
            body.position -= normal * body.give * (depth / softness);
            other.position += normal * other.give * (depth / softness);
            body.isTouched = other.isTouched = true;
            deepest = std::max(deepest, depth / apart);
        }
    }
    // Obstacles have the last word later. Here they only keep a crush from leaning into them.
    for (Body& body : bodies_)
        for (const auto& [out, level] : body.walls)
            if (body.isTouched) body.position += out * std::max(level - glm::dot(out, body.position), 0.F);
    return deepest;
}

void Depenetration::scatter(std::span<const Body> bodies, Flock& flock, float dt) {
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        if (!bodies[slot].isTouched) continue;
        // It loses the speed that was stopped, and being shoved gives it none beyond what it had.
        const Vec3 velocity = flock.now[Members::Velocity][slot];
        const Vec3 shove = bodies[slot].position - flock.now[Members::Position][slot];
        const Vec3 left = velocity + shove / dt;
        // What is left of the speed of one that is stopped is noise. Between walls it is kept, for it loosens jams.
        const bool isStopped = !bodies[slot].isWalledIn &&
                               glm::length(left) * dt < 2 * tolerableOverlap * bodies[slot].radius &&
                               glm::dot(left, velocity) < lengthSquared(velocity) / 2;
        flock.now[Members::Velocity].set(slot, isStopped ? Vec3(0) : cutTo(left, glm::length(velocity)));
        flock.now[Members::Position].set(slot, bodies[slot].position);
    }
}

}  // namespace covey
