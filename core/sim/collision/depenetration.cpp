// Moves overlapping solid agents apart, by projecting one pair at a time in proportion to their inverse masses, as in
// position-based dynamics (Müller and others, 2007). Islands of agents in contact are solved in parallel. Within one,
// pairs are taken in a fixed order until no overlap is more than 0.4% or the rounds run out.

#include "core/sim/collision/depenetration.h"

#include <numeric>

#include "core/base/sort.h"
#include "core/sim/world/world_state.h"

namespace covey {
namespace {

constexpr int mostRounds = 60;
constexpr float tolerableOverlap = 0.004F;
/// Agents within this many times the distance at which they touch are a pair.
constexpr float pairReach = 1.3F;
constexpr std::uint32_t noIndex = UINT32_MAX;
/// One that pushes through counts as this many times as heavy.
constexpr float pushingMass = 24;

/// Equal bodies wedge into an arch across a door. Walkers settle who goes first, and others take turns to push while
/// they are hardly moving, with a long way or a corner still to go.
bool takesTurnToPush(const Flock& flock, std::size_t slot, double time) {
    constexpr double secondsInTurn = 0.5;
    const std::optional<Column<bool>> isOnItsWay = flock.plan->columns.isOnItsWay;
    return isOnItsWay && flock.now[*isOnItsWay][slot] &&
           glm::length(flock.before[Members::Velocity][slot]) <= 0.3F * flock.parameters.agent.maxSpeed &&
           flock.plan->tieBreaks.of(flock.index[slot]).of(std::uint64_t(std::int64_t(time / secondsInTurn))).unit() <
               0.2F;
}

}  // namespace

void Depenetration::run(WorldState& world, const SolidsInPlace& solids, Workers& workers) {
    constexpr std::size_t bodiesInTask = 512;
    constexpr std::size_t islandsInTask = 32;
    gather(world, workers);
    if (owners_.size() < 2) return;
    const std::size_t tasks = (owners_.size() + bodiesInTask - 1) / bodiesInTask;
    if (found_.size() < tasks) found_.resize(tasks);
    workers.forEach(tasks, [&](std::size_t task, std::size_t /*thread*/) {
        // Lists that lie side by side would share a cache line as they grow.
        std::vector<Pair> pairs = std::move(found_[task]);
        pairs.clear();
        for (std::size_t self = task * bodiesInTask; self < std::min((task + 1) * bodiesInTask, owners_.size()); ++self)
            findPairsOf(std::uint32_t(self), pairs);
        found_[task] = std::move(pairs);
    });
    findIslands(tasks);
    scratch_.resize(std::size_t(workers.threads()));
    workers.forEach((islandEnds_.size() + islandsInTask - 1) / islandsInTask,
                    [&](std::size_t task, std::size_t thread) {
                        Scratch scratch = std::move(scratch_[thread]);
                        for (std::size_t at = task * islandsInTask;
                             at < std::min((task + 1) * islandsInTask, islandEnds_.size()); ++at) {
                            const std::uint32_t begin = at == 0 ? 0 : islandEnds_[at - 1];
                            solve(std::span(pairs_).subspan(begin, islandEnds_[at] - begin), world, solids, scratch);
                        }
                        scratch_[thread] = std::move(scratch);
                    });
}

const PeriodicBox* Depenetration::boxOf(const WorldState& world, const Flock& flock) {
    const std::optional<PeriodicBox> box = world.periodicBoxOf(flock);
    if (!box) return nullptr;
    largestWrapped_ = std::max(largestWrapped_, flock.parameters.largestRadius());
    const auto same = std::ranges::find(boxes_, *box);
    return same != boxes_.end() ? &*same : &boxes_.emplace_back(*box);
}

void Depenetration::gather(WorldState& world, Workers& workers) {
    groups_.clear();
    boxes_.clear();
    // Owners point into it.
    boxes_.reserve(world.flocks.size());
    largestWrapped_ = 0;
    std::size_t count = 0;
    for (const Flock& flock : world.flocks) count += flock.plan->isSolid ? flock.count() : 0;
    owners_.resize(count);
    grid_.bodies().resize(count);
    std::size_t filled = 0;
    for (Flock& flock : world.flocks) {
        if (!flock.plan->isSolid) continue;
        const std::optional<Gait>& gait = flock.parameters.walking;
        const PeriodicBox* box = boxOf(world, flock);
        workers.inRanges(flock.count(), [&](std::size_t first, std::size_t size) {
            for (auto slot = std::uint32_t(first); slot < first + size; ++slot) {
                const float radius = flock.parameters.radiusOf(flock.index[slot]);
                owners_[filled + slot] = {&flock, slot, gait ? std::max(gait->heightOf(radius), 2 * radius) : 0, box};
                grid_.bodies()[filled + slot] = {flock.now[Members::Position][slot], radius,
                                                 std::uint32_t(filled + slot)};
            }
        });
        groups_.push_back({flock.count(), flock.parameters.largestRadius(), gait.has_value()});
        filled += flock.count();
    }
    grid_.sort(groups_, workers);
}

void Depenetration::findPairsOf(std::uint32_t self, std::vector<Pair>& pairs) const {
    // In a heap it takes the nearest of the first few, so the cost stays bounded while the heap spreads.
    constexpr std::size_t mostPairs = 12;
    struct Near {
        float share;  ///< The distance squared, over that at which they touch.
        std::uint32_t other;
        Vec3 shift;
    };
    std::array<Near, 4 * mostPairs> near;
    std::size_t count = 0;
    const BodyGrid::Entry own = grid_.bodies()[self];
    const Owner& owner = owners_[self];
    const int rank = BodyGrid::rankOf({1, owner.flock->parameters.largestRadius(), owner.height > 0});
    const auto search = [&](Vec3 shift) {
        const Vec3 position = own.position - shift;
        const Aabb box = Aabb{position, position}.grown(pairReach * own.radius);
        grid_.search(box, pairReach, rank, [&](const BodyGrid::Entry& other, int otherRank) {
            Vec3 offset = other.position - position;
            const float apart = own.radius + other.radius;
            const float reach = pairReach * pairReach * apart * apart;
            // Each pair is found by the smaller, or else by the later.
            if (offset.x * offset.x + offset.z * offset.z >= reach || (otherRank == rank && other.body >= self))
                return true;
            const Owner& theirs = owners_[other.body];
            if (shift != Vec3(0) && theirs.box != owner.box) return true;
            // Two walkers are cylinders.
            const float rise = offset.y - other.radius + own.radius;
            if (theirs.height > 0 && owner.height > 0)
                offset.y = rise < owner.height && -rise < theirs.height ? 0 : everywhere;
            if (lengthSquared(offset) < reach && count < near.size())
                near.at(count++) = {lengthSquared(offset) / (apart * apart), other.body, shift};
            return count < near.size();
        });
    };
    search(Vec3(0));
    // Bounds have yet to bring back those who have left them in this tick, so it looks twice as far.
    if (owner.box) owner.box->forEachShift(own.position, 2 * pairReach * (own.radius + largestWrapped_), search);
    if (count > 1)
        sortRange(std::span(near).first(count), {}, [](const Near& one) { return std::pair(one.share, one.other); });
    for (const auto& [share, other, shift] : std::span(near).first(std::min(count, mostPairs)))
        pairs.push_back({self, other, share < 1, shift});
}

void Depenetration::findIslands(std::size_t tasks) {
    const auto forEachPair = [&](const auto& visit) {
        for (const std::vector<Pair>& pairs : std::span(found_).first(tasks))
            for (const Pair& pair : pairs) visit(pair);
    };
    parents_.resize(owners_.size());
    std::iota(parents_.begin(), parents_.end(), 0);
    const auto rootOf = [&](std::uint32_t at) {
        while (parents_[at] != at) at = parents_[at] = parents_[parents_[at]];
        return at;
    };
    forEachPair([&](const Pair& pair) { parents_[rootOf(pair.first)] = rootOf(pair.second); });

    // Only islands with an overlap count. Their pairs are put in order by a counting sort.
    indexOf_.assign(owners_.size(), noIndex);
    std::uint32_t islands = 0;
    forEachPair([&](const Pair& pair) {
        if (pair.overlaps && indexOf_[rootOf(pair.first)] == noIndex) indexOf_[rootOf(pair.first)] = islands++;
    });
    islandEnds_.assign(islands, 0);
    std::uint32_t total = 0;
    forEachPair([&](const Pair& pair) {
        if (const std::uint32_t island = indexOf_[rootOf(pair.first)]; island != noIndex) ++islandEnds_[island];
    });
    for (std::uint32_t& end : islandEnds_) total += std::exchange(end, total);
    pairs_.resize(total);
    forEachPair([&](const Pair& pair) {
        if (const std::uint32_t island = indexOf_[rootOf(pair.first)]; island != noIndex)
            pairs_[islandEnds_[island]++] = pair;
    });
    std::ranges::fill(indexOf_, noIndex);
}

Depenetration::Body Depenetration::bodyOf(std::uint32_t owner, const SolidsInPlace& solids, Scratch& scratch) const {
    const auto& [flock, slot, height, box] = owners_[owner];
    const FlockPlan& plan = *flock->plan;
    const Agent& agent = flock->parameters.agent;
    const bool isCrossing = plan.columns.crossing && flock->now[*plan.columns.crossing][slot].isActive();
    Body body{owner, grid_.bodies()[owner].position, grid_.bodies()[owner].radius,
              plan.isKinematic() || isCrossing ? Vec3(0) : agent.freeAxes() / agent.mass, height > 0};
    if (body.give == Vec3(0)) return body;
    if (const std::optional<Column<Walk>> column = plan.columns.walk) {
        const Walk& walk = flock->now[*column][slot];
        if (walk.isPushing) body.give /= pushingMass;
        std::ranges::transform(walk.walls, body.walls.begin(), [&](const Walk::Wall& wall) {
            const Vec3 out = levelVector(wall.out);
            return Wall{out, glm::dot(out, flock->before[Members::Position][slot]) - std::max(wall.gap, 0.F)};
        });
        return body;
    }
    solids.findNear(Aabb{body.position, body.position}.grown(2 * body.radius), plan.entity, scratch.near);
    std::size_t found = 0;
    for (const PlacedObstacle* obstacle : scratch.near) {
        const float lowest = body.give.y == 0 ? body.position.y - 0.02F * body.radius : -everywhere;
        const std::optional<Solid::Exit> gap = obstacle->mesh
                                                   ? obstacle->mesh->gapTo(body.position, 1.5F * body.radius, lowest)
                                                   : obstacle->solid.gapTo(body.position, 1.5F * body.radius);
        const Vec3 out = gap ? gap->direction * agent.freeAxes() : Vec3(0);
        if (gap && lengthSquared(out) > 0.9F && found < body.walls.size())
            body.walls.at(found++) = {out, glm::dot(out, body.position) - std::max(gap->distance - body.radius, 0.F)};
    }
    return body;
}

void Depenetration::solve(std::span<Pair> island, const WorldState& world, const SolidsInPlace& solids,
                          Scratch& scratch) {
    std::vector<Body>& bodies = scratch.bodies;
    bodies.clear();
    for (Pair& pair : island) {
        for (std::uint32_t* owner : {&pair.first, &pair.second}) {
            if (indexOf_[*owner] == noIndex) {
                indexOf_[*owner] = std::uint32_t(bodies.size());
                bodies.push_back(bodyOf(*owner, solids, scratch));
            }
            *owner = indexOf_[*owner];
        }
    }
    const bool isWalledIn = std::ranges::any_of(bodies, [](const Body& body) { return body.walls[0].out != Vec3(0); });
    for (Body& body : bodies)
        if (isWalledIn && takesTurnToPush(*owners_[body.owner].flock, owners_[body.owner].slot, world.time()))
            body.give /= pushingMass;
    for (int round = 0; round < mostRounds && separate(island, bodies) > tolerableOverlap;) ++round;
    for (const Body& body : bodies)
        if (body.isTouched) scatter(body, isWalledIn, world.plan->dt);
}

float Depenetration::separate(std::span<const Pair> island, std::span<Body> bodies) {
    float deepest = 0;
    for (const Pair& pair : island) {
        Body& body = bodies[pair.first];
        Body& other = bodies[pair.second];
        Vec3 offset = other.position - body.position + pair.shift;
        if (body.isWalker && other.isWalker) offset.y = 0;
        const float apart = body.radius + other.radius;
        if (lengthSquared(offset) >= apart * apart) continue;
        const Vec3 give = body.give + other.give;
        if (give == Vec3(0)) continue;
        // Two on one point, or one over the other, leave it by chance.
        const Vec3 free = offset * glm::sign(give);
        const Vec3 normal = lengthSquared(free) > 1e-12F
                                ? glm::normalize(free)
                                : Random().of(pair.first).of(pair.second).direction(glm::sign(give));
        const float softness = glm::dot(normal * normal, give);
        const float depth = apart - glm::length(offset);
        body.position -= normal * body.give * (depth / softness);
        other.position += normal * other.give * (depth / softness);
        body.isTouched = other.isTouched = true;
        deepest = std::max(deepest, depth / apart);
    }
    // Obstacles have the last word later. Here they only keep a crush from leaning into them.
    for (Body& body : bodies)
        for (const auto& [out, level] : body.walls)
            if (body.isTouched) body.position += out * std::max(level - glm::dot(out, body.position), 0.F);
    return deepest;
}

void Depenetration::scatter(const Body& body, bool isWalledIn, float dt) const {
    const auto& [flock, slot, height, box] = owners_[body.owner];
    const Vec3 velocity = flock->now[Members::Velocity][slot];
    const Vec3 shove = body.position - flock->now[Members::Position][slot];
    const Vec3 left = velocity + shove / dt;
    flock->now[Members::Position].set(slot, body.position);
    // It loses the speed that was stopped, and being shoved gives it none beyond what it had. What is left of the speed
    // of one that is stopped is noise. Between walls that is kept, for it loosens jams.
    const bool isStopped = (body.isWalker || !isWalledIn) &&
                           glm::length(left) * dt < 2 * tolerableOverlap * body.radius &&
                           glm::dot(left, velocity) < lengthSquared(velocity) / 2;
    flock->now[Members::Velocity].set(slot, isStopped ? Vec3(0) : cutTo(left, glm::length(velocity)));
}

}  // namespace covey
