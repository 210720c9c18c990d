#include "core/sim/queries.h"

#include "core/base/sort.h"
#include "core/sim/context/solids_in_place.h"
#include "core/sim/navigation/navigation.h"
#include "core/sim/navigation/snapshots.h"

namespace covey {
namespace {

/// A member's body: all that is within `radius` of an upright line.
struct BodyCapsule {
    BodyCapsule(const Flock& flock, std::size_t slot)
        : foot(flock.now[Members::Position][slot]), radius(flock.parameters.radiusOf(flock.index[slot])) {
        if (const std::optional<Gait>& gait = flock.parameters.walking)
            rise = std::max(gait->heightOf(radius) - 2 * radius, 0.F);
    }

    Aabb bounds() const { return Aabb{foot, foot + worldUp * rise}.grown(radius); }
    Vec3 offsetOf(Vec3 point) const { return point - foot - worldUp * std::clamp(point.y - foot.y, 0.F, rise); }

    /// The share of a move at which it enters from outside.
    std::optional<double> entry(Vec3 from, Vec3 move) const {
        if (lengthSquared(offsetOf(from)) <= radius * radius) return std::nullopt;
        const glm::dvec3 offset = glm::dvec3(from) - glm::dvec3(foot);
        const glm::dvec3 way(move);
        const glm::dvec3 level(1, 0, 1);
        std::optional<double> first = entryOfBall(offset * level, way * level);
        if (const double height = offset.y + way.y * first.value_or(0); height < 0 || height > rise) first.reset();
        for (const double height : {0.F, rise})
            if (const auto share = entryOfBall(offset - glm::dvec3(0, height, 0), way);
                share && (!first || share < first))
                first = share;
        return first;
    }

    Vec3 foot;  ///< The line's lower end.
    float radius;
    float rise = 0;

private:
    std::optional<double> entryOfBall(glm::dvec3 offset, glm::dvec3 way) const {
        const double squared = glm::dot(way, way);
        if (squared == 0) return std::nullopt;
        const double nearest = -glm::dot(offset, way) / squared;
        const glm::dvec3 miss = offset + way * nearest;
        const double room = double(radius) * radius - glm::dot(miss, miss);
        const double share = nearest - std::sqrt(std::max(room, 0.0) / squared);
        return room >= 0 && share >= 0 && share <= 1 ? std::optional(share) : std::nullopt;
    }
};

bool isOnSegment(const Aabb& box, Vec3 from, Vec3 to) {
    Stretch within;
    for (int axis = 0; axis < 3; ++axis) {
        within.keepPositive(double(from[axis]) - box.low[axis], double(to[axis]) - box.low[axis]);
        within.keepPositive(double(box.high[axis]) - from[axis], double(box.high[axis]) - to[axis]);
    }
    return within.from <= within.to;
}

bool comesFirst(const Queries::Hit& one, const Queries::Hit& other) {
    return std::tie(one.distance, one.kind, one.id) < std::tie(other.distance, other.kind, other.id);
}

}  // namespace

Queries::Queries(const World& world) : world_(&world.state()) {}
Queries::~Queries() = default;

template <class MayHold, class Visit>
void Queries::forCandidates(EntityIndex entity, const MayHold& mayHold, const Visit& visit) {
    constexpr std::size_t mostScans = 24;
    const Flock* flock = world_->flockOf(entity);
    if (!flock) return;
    Search& search = searches_[entity];
    if (++search.questions < mostScans) {
        for (std::size_t slot = 0; slot < flock->count(); ++slot) visit(*flock, slot);
        return;
    }
    if (search.questions == mostScans)
        search.tree.build(flock->count(), [&](std::size_t slot) {
            const BodyCapsule body(*flock, slot);
            return body.bounds().grown(1e-3F * body.radius + 1e-6F * glm::length(body.foot));
        });
    search.tree.anyWhere(mayHold, [&](std::size_t slot) {
        visit(*flock, slot);
        return false;
    });
}

std::vector<Queries::Hit> Queries::within(Vec3 center, float radius, std::span<const EntityIndex> among) {
    std::vector<Hit> hits;
    for (const EntityIndex entity : among)
        forCandidates(
            entity, [&](const Aabb& box) { return box.squaredTo(center) <= radius * radius; },
            [&](const Flock& flock, std::size_t slot) {
                const Vec3 position = flock.now[Members::Position][slot];
                if (const float squared = lengthSquared(position - center); squared <= radius * radius)
                    hits.push_back(
                        {Hit::Kind::Member, {std::uint32_t(entity), flock.index[slot]}, std::sqrt(squared), position});
            });
    sortRange(hits, comesFirst);
    return hits;
}

std::optional<Queries::Hit> Queries::castRay(Vec3 from, Vec3 to, std::span<const EntityIndex> among) {
    const Vec3 move = to - from;
    std::optional<Hit> first;
    const auto offer = [&](Hit::Kind kind, MemberId id, float share, Vec3 normal) {
        const Hit hit{kind, id, share * glm::length(move), from + move * share, normal};
        if (!first || comesFirst(hit, *first)) first = hit;
    };
    if (world_->plan->scene().settings.ground && from.y >= 0 && to.y <= 0 && move.y < 0)
        offer(Hit::Kind::Ground, {}, from.y / -move.y, worldUp);

    if (!solids_) {
        solids_ = std::make_unique<SolidsInPlace>();
        solids_->surveyBetweenTicks(*world_);
    }
    solids_->obstacles().forEach(Aabb::around(from, to), [&](const PlacedObstacle& obstacle) {
        if (const std::optional<Solid::Hit> hit = obstacle.sweep(from, move))
            offer(Hit::Kind::Obstacle, {std::uint32_t(obstacle.entity), obstacle.member}, hit->share, hit->normal);
    });

    for (const EntityIndex entity : among)
        forCandidates(
            entity, [&](const Aabb& box) { return isOnSegment(box, from, to); },
            [&](const Flock& flock, std::size_t slot) {
                const BodyCapsule body(flock, slot);
                if (const std::optional<double> share = body.entry(from, move))
                    offer(Hit::Kind::Member, {std::uint32_t(entity), flock.index[slot]}, float(*share),
                          unitOr(body.offsetOf(from + move * float(*share)), worldUp));
            });
    return first;
}

std::optional<Queries::Path> Queries::findPath(EntityIndex entity, Vec3 from, Vec3 to) const {
    constexpr std::size_t cornersAtOnce = 256;
    constexpr std::size_t mostCorners = 16384;
    const Flock* flock = world_->flockOf(entity);
    if (!flock || (!flock->parameters.walking && flock->parameters.agent.plane == Plane::None)) return std::nullopt;
    const NavTarget target{to};
    Destination destination = destinationOf(*world_, *flock, 0);
    destination.askers = {from, from};
    destination.targets = {target};
    RouteFinder finder(presentMesh(*world_, *flock, flock->parameters.largestRadius(), true),
                       std::make_shared<const Destination>(std::move(destination)));
    Path path;
    Route route;
    do {
        const Vec3 feet = path.corners.empty() ? from : path.corners.back().position;
        finder.toTarget({.feet = feet, .mostCorners = cornersAtOnce, .berth = 0}, target, route);
        for (const Vec3 corner : route.corners) path.corners.push_back({corner});
        if (route.end == Route::End::Link) path.corners.push_back({route.link.to, route.link.kind});
    } while (route.end != Route::End::Target && path.corners.size() < mostCorners);
    path.reaches = route.reaches && route.end == Route::End::Target;
    return path;
}

}  // namespace covey
