#include "core/sim/goals/formation/slots.h"

#include <algorithm>
#include <numbers>

#include "core/base/sort.h"

namespace covey {
namespace {

using FormationShape = Formation::Shape;

struct Follower {
    MemberId leader;
    FormationShape shape;
    MemberId id;
    std::size_t goal;
    const Formation* fields;
    Post* post;

    /// The same for all of one formation.
    auto formation() const { return std::tuple(leader, post->place.x, post->place.y, post->place.z, shape); }
};

/// Of a line or a wedge: how many slots to the side of the leader, below 0 on its right.
int stepsAside(std::uint32_t rank, std::uint32_t count) {
    const int steps = int(rank) - int(count / 2);
    return steps < 0 ? steps : steps + 1;
}

/// What rises along the formation as its ranks do.
float orderAlong(FormationShape shape, Vec3 offset) {
    if (shape == FormationShape::Column) return -offset.z;
    if (shape != FormationShape::Ring) return offset.x;
    // This rises with the angle from +Z toward +X, and needs no trigonometry.
    const float ahead = offset.z / std::max(std::abs(offset.x) + std::abs(offset.z), 1e-20F);
    return offset.x >= 0 ? 1 - ahead : 3 + ahead;
}

/// Each point takes the nearest who is left, and then pairs trade places while that shortens the squares of their ways.
void orderForPoints(std::span<Follower> followers) {
    constexpr std::size_t mostTrading = 128;
    const Formation& formation = *followers.front().fields;
    const std::size_t placed = std::min(followers.size(), formation.points.size());
    const auto cost = [&](const Follower& one, std::size_t point) {
        return lengthSquared(one.post->offset - formation.points[point]);
    };
    for (std::size_t point = 0; point < placed; ++point)
        std::swap(followers[point], *std::ranges::min_element(followers.subspan(point), {},
                                                              [&](const Follower& one) { return cost(one, point); }));
    for (std::size_t round = 0; round < (placed <= mostTrading ? 8 : 0); ++round)
        for (std::size_t a = 0; a < placed; ++a)
            for (std::size_t b = 0; b < a; ++b)
                if (cost(followers[a], b) + cost(followers[b], a) < cost(followers[a], a) + cost(followers[b], b))
                    std::swap(followers[a], followers[b]);
    sortRange(followers.subspan(placed), {},
              [](const Follower& one) { return std::tuple(-one.post->offset.z, one.id, one.goal); });
}

void handOut(std::span<Follower> followers) {
    const auto count = std::uint32_t(followers.size());
    if (std::ranges::all_of(followers, [&](const Follower& one) { return one.post->count == count; })) return;
    if (followers.front().shape == FormationShape::Points)
        orderForPoints(followers);
    else
        sortRange(followers, {}, [](const Follower& one) {
            return std::tuple(orderAlong(one.shape, one.post->offset), one.id, one.goal);
        });
    for (std::uint32_t rank = 0; rank < count; ++rank)
        std::tie(followers[rank].post->rank, followers[rank].post->count) = std::pair(rank, count);
}

}  // namespace

Vec3 placeOfSlot(const Formation& formation, std::uint32_t rank, std::uint32_t count) {
    const auto aside = float(stepsAside(rank, count));
    switch (formation.shape) {
        case FormationShape::Line: return Vec3(aside, 0, 0) * formation.spacing;
        case FormationShape::Column: return Vec3(0, 0, -float(rank + 1)) * formation.spacing;
        case FormationShape::Wedge:
            return Vec3(aside, 0, -std::abs(aside)) * (formation.spacing / std::numbers::sqrt2_v<float>);
        case FormationShape::Ring: {
            const SinCos turn = sinCosDegrees(360 * (rank + 0.5) / count);
            const float radii = count < 6 ? 1 : 0.5F / sinCosDegrees(180.0 / count).sin;
            return Vec3(turn.sin, 0, turn.cos) * (radii * formation.spacing);
        }
        case FormationShape::Points: break;
    }
    if (rank < formation.points.size()) return formation.points[rank];
    float rear = 0;
    for (const Vec3 point : formation.points) rear = std::min(rear, point.z);
    return {0, 0, rear - float(rank + 1 - formation.points.size()) * formation.spacing};
}

std::uint32_t placeInFile(const Formation& formation, std::uint32_t rank, std::uint32_t count) {
    // The two sides take turns, from the middle or, of a ring, from the front.
    if (formation.shape == FormationShape::Ring) return rank < (count + 1) / 2 ? 2 * rank + 1 : 2 * (count - rank);
    if (formation.shape != FormationShape::Line && formation.shape != FormationShape::Wedge) return rank + 1;
    const int aside = stepsAside(rank, count);
    return std::uint32_t(aside > 0 ? 2 * aside - 1 : -2 * aside);
}

void SlotAssignment::run(WorldState& world, const TickContext& /*context*/, Workers& /*workers*/) const {
    static thread_local std::vector<Follower> followers;
    followers.clear();
    for (const auto& [at, goal, column] : goals_) {
        Flock& flock = world.flocks[at];
        const auto* fields = known(world.entity(flock.plan->entity)->behavior).goals[goal].getIf<Formation>();
        for (std::size_t slot = 0; slot < flock.count(); ++slot)
            if (Post& post = flock.before[column][slot]; post.leader)
                followers.push_back({*post.leader,
                                     fields->shape,
                                     {std::uint32_t(flock.plan->entity), flock.index[slot]},
                                     goal,
                                     fields,
                                     &post});
    }
    sortRange(followers, {}, [](const Follower& one) { return std::tuple(one.formation(), one.id, one.goal); });
    for (auto first = followers.begin(); first != followers.end();) {
        const auto last = std::find_if(first, followers.end(),
                                       [&](const Follower& one) { return one.formation() != first->formation(); });
        handOut({first, last});
        first = last;
    }
}

}  // namespace covey
