#include "core/sim/navigation/spawn_ground.h"

#include "core/sim/collision/ground.h"
#include "core/sim/navigation/navigation.h"
#include "core/sim/world/world_state.h"

namespace covey {

SpawnGround::SpawnGround(const WorldState& world, const Flock& flock, const Aabb& bounds,
                         const std::function<Vec3(Random&)>& draw)
    : flock_(&flock) {
    constexpr std::size_t samples = 64;
    const Rect area{pointOf(bounds.low), pointOf(bounds.high)};
    const float radius = flock.parameters.largestRadius();
    solids_.survey(world);
    if (world.plan->volumes.empty() && !solids_.exceeds(area.grown(radius).column(-1e30, 1e30), 0)) return;
    mesh_ = presentMesh(world, flock, radius);
    const NavMeasures& measures = mesh_->measures();
    surroundings_ = area.grown(60 * measures.radius);

    std::vector<NavMesh::Spot> spots;
    Random random;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const std::optional<NavMesh::Spot> spot = spotAt(draw(random));
        if (!spot) continue;
        spots.push_back(*spot);
        Part& part = partOf(*spot->cell);
        ++part.samples;
        part.isAtLevel |= spot->height() > bounds.low.y - measures.top - measures.radius &&
                          spot->height() < bounds.high.y + measures.top;
    }
    const auto countAccepted = [&] {
        return std::size_t(
            std::ranges::count_if(spots, [&](const NavMesh::Spot& spot) { return accepts(partOf(*spot.cell)); }));
    };
    // Each requirement is tried, and kept if enough of the samples meet it.
    needsLevel_ = true;
    needsLevel_ = 3 * countAccepted() > spots.size();
    const std::size_t atLevel = countAccepted();
    needsWayOut_ = true;
    needsWayOut_ = 5 * countAccepted() > atLevel;
    std::size_t largest = 0;
    for (const Part& part : parts_)
        if (accepts(part)) largest = std::max(largest, part.samples);
    leastSamples_ = needsWayOut_ ? 0 : (largest + 3) / 4;
    for (const NavMesh::Spot& spot : spots)
        if (accepts(partOf(*spot.cell))) goodFeet_.push_back(spot.position());
}

bool SpawnGround::accepts(const Part& part) const {
    return (part.isAtLevel || !needsLevel_) && (part.leadsAway || !needsWayOut_) && part.samples >= leastSamples_;
}

std::optional<NavMesh::Spot> SpawnGround::spotAt(Vec3 place) {
    const NavMeasures& measures = mesh_->measures();
    place.y =
        groundAtBirth(solids_, flock_->plan->entity, place, known(flock_->parameters.walking), measures.radius, near_);
    for (const NavMesh::Spot& spot : mesh_->spotsNear(pointOf(place), 0))
        if (std::abs(spot.height() - place.y) <= measures.step + measures.radius) return spot;
    return std::nullopt;
}

SpawnGround::Part& SpawnGround::partOf(const NavMesh::Cell& cell) {
    if (const auto known = partOf_.find(&cell); known != partOf_.end()) return *known->second;
    Part& part = parts_.emplace_back();
    partOf_[&cell] = &part;
    for (std::vector<const NavMesh::Cell*> open{&cell}; !open.empty();) {
        const NavMesh::Cell& next = *open.back();
        open.pop_back();
        const Rect& bounds = next.patch->bounds;
        part.leadsAway |= surroundings_.distanceTo(bounds.low) + surroundings_.distanceTo(bounds.high) > 0;
        for (const NavMesh::Portal* portal : mesh_->portalsOf(next)) {
            const NavMesh::Cell& beyond = portal->beyond(next);
            if (!beyond.patch->bounds.overlaps(surroundings_))
                part.leadsAway = true;
            else if (partOf_.try_emplace(&beyond, &part).second)
                open.push_back(&beyond);
        }
    }
    return part;
}

std::optional<Vec3> SpawnGround::feetAt(Vec3 place) {
    if (!mesh_) return atHeight(pointOf(place), 0);
    const std::optional<NavMesh::Spot> spot = spotAt(place);
    return spot && accepts(partOf(*spot->cell)) ? std::optional(spot->position()) : std::nullopt;
}

std::optional<Vec3> SpawnGround::anyFeet(Random& random) const {
    return goodFeet_.empty() ? std::nullopt : std::optional(goodFeet_[random.bits() % goodFeet_.size()]);
}

}  // namespace covey
