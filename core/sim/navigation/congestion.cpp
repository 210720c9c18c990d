// How other agents come into a route's cost: those who stand in a passage as zones of the mesh, and queues as tolls.
// Neither closes a way, so a walker that has no other still goes there, and waits or pushes through.

#include <algorithm>
#include <numbers>

#include "core/sim/collision/walls_around.h"
#include "core/sim/navigation/snapshots.h"

namespace covey {
namespace {

bool isStanding(const WorldState& world, const Crowd::Body& body) {
    constexpr float leastSeconds = 0.5F;
    const Flock& flock = *world.flockOf(body.id.entity);
    if (!body.isSolid) return false;
    const std::optional<Column<Walk>> walk = flock.plan->columns.walk;
    if (walk && !flock.plan->isKinematic())
        return float(flock.before[*walk][body.slot].restTicks) * world.plan->dt >= leastSeconds;
    return !flock.parameters.hasDestination && glm::length(body.velocity) < 1e-3F;
}

/// Gathers those who stand too close together for a body to pass between them.
class StandingGroups {
public:
    StandingGroups(const TickContext& context, float radius)
        : context_(&context), radius_(radius), isSeen_(context.crowd().bodies().size()) {}

    /// The group of this body, unless that is in an earlier one or is not standing.
    std::span<const std::uint32_t> groupOf(std::uint32_t first) {
        const Crowd& crowd = context_->crowd();
        group_.clear();
        add(first);
        for (std::size_t done = 0; done < group_.size(); ++done) {  // NOLINT(modernize-loop-convert): it grows.
            const BodyGrid::Entry own = crowd.grid().bodies()[group_[done]];
            const float reach = own.radius + 2 * radius_;
            crowd.grid().search(Aabb{own.position, own.position}.grown(reach), 1, INT32_MIN,
                                [&](const BodyGrid::Entry& other, int /*rank*/) {
                                    if (glm::distance(other.position, own.position) < reach + other.radius)
                                        add(other.body);
                                    return true;
                                });
        }
        return group_;
    }

    /// Whether the last group has walls on two sides.
    bool isBetweenWalls() {
        const Crowd& crowd = context_->crowd();
        std::optional<Vec2> firstSide;
        bool hasSecond = false;
        for (const std::uint32_t at : group_) {
            const Crowd::Body& body = crowd.bodies()[at];
            const BodyGrid::Entry& own = crowd.grid().bodies()[at];
            const Point center = pointOf(own.position);
            const Rect reach = Rect{center, center}.grown(own.radius + 2 * radius_);
            context_->solids().findNear(reach.column(body.bottom, body.top), body.id.entity, near_);
            walls_.gather(near_, {{center, body.bottom}, 0.9 * own.radius, body.top - body.bottom}, reach, own.radius);
            walls_.forEachWithin(center, 2 * radius_, [&](Vec2 out, float /*gap*/) {
                firstSide = firstSide.value_or(out);
                hasSecond = hasSecond || glm::dot(*firstSide, out) < 0.5F;
            });
        }
        return hasSecond;
    }

private:
    void add(std::uint32_t body) {
        if (isSeen_[body]) return;
        isSeen_[body] = true;
        if (isStanding(context_->world(), context_->crowd().bodies()[body])) group_.push_back(body);
    }

    const TickContext* context_;
    float radius_;
    std::vector<bool> isSeen_;
    std::vector<std::uint32_t> group_;
    std::vector<const PlacedObstacle*> near_;
    WallsAround walls_;
};

}  // namespace

std::vector<NavZone> findBlockers(const TickContext& context, float radius) {
    // Going through one counts as about 150 of its radii. Larger groups would cut the mesh into too many pieces.
    constexpr float cost = 40;
    constexpr std::size_t largestGroup = 40;
    constexpr std::size_t mostBlockers = 400;
    const Crowd& crowd = context.crowd();
    std::vector<NavZone> blockers;
    StandingGroups groups(context, radius);
    for (std::uint32_t first = 0; first < crowd.bodies().size() && blockers.size() < mostBlockers; ++first) {
        const std::span<const std::uint32_t> group = groups.groupOf(first);
        if (group.empty() || group.size() > largestGroup || !groups.isBetweenWalls()) continue;
        for (const std::uint32_t at : group) {
            // Its place is rounded, so that a nudge builds no tile again.
            const BodyGrid::Entry& own = crowd.grid().bodies()[at];
            const float grain = std::max(own.radius, radius) / 8;
            const Vec3 place = glm::round(own.position / grain) * grain;
            blockers.push_back(
                {{SolidShape::Cylinder, AffineTransform::from(place, {}, Vec3(own.radius + grain))}, cost});
        }
    }
    return blockers;
}

std::shared_ptr<const JamMap> findJams(const TickContext& context, float radius) {
    // The toll of a meter of ground that is all covered by those who are held up. With it the way through a queue
    // counts for about as far as one could walk in the time that the queue takes.
    constexpr float fullToll = 30;
    constexpr float heldUpPace = 0.35F;
    JamMap jams{.cellSize = 5 * radius, .bounds = {Vec3(everywhere), Vec3(-everywhere)}};
    const Crowd& crowd = context.crowd();
    for (std::size_t at = 0; at < crowd.bodies().size(); ++at) {
        const Crowd::Body& body = crowd.bodies()[at];
        const Flock& flock = *context.world().flockOf(body.id.entity);
        const std::optional<Column<Walk>> walk = flock.plan->columns.walk;
        if (!walk || !body.isSolid || body.way == Vec2(0) || flock.before[*walk][body.slot].pace.x > heldUpPace)
            continue;
        const BodyGrid::Entry& own = crowd.grid().bodies()[at];
        const Vec3 feet = own.position - worldUp * own.radius;
        const float share = own.radius / jams.cellSize;
        // The first in a cell is no queue yet.
        const auto [toll, isFirst] = jams.tolls.try_emplace(jams.cellOf(feet), 0);
        if (isFirst) continue;
        toll->second += fullToll * std::min(std::numbers::pi_v<float> * share * share, 1.F);
        jams.bounds = jams.bounds.joined(Aabb{feet, feet}.grown(2 * jams.cellSize));
    }
    return jams.bounds.low.x < everywhere ? std::make_shared<const JamMap>(std::move(jams)) : nullptr;
}

}  // namespace covey
