#include "core/present/flock_measures.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/sort.h"

namespace covey {
namespace {

constexpr std::size_t mostMeasured = 512;

/// The geometric mean of the estimate of Loftsgaarden and Quesenberry (1965), from each point's few nearest. Unlike the
/// count over the flock's extent, it stays as it is when a flock splits.
float densityOf(std::span<const Vec3> points, bool isFlat) {
    constexpr std::size_t mostAskers = 64;
    if (points.size() < 3) return 0;
    const std::size_t nearest = std::min<std::size_t>(8, points.size() - 1);
    const std::size_t askers = std::min(points.size(), mostAskers);
    std::vector<float> squares(points.size());
    double logSum = 0;
    for (const Vec3 asker : points.first(askers)) {
        std::ranges::transform(points, squares.begin(), [&](Vec3 point) { return lengthSquared(point - asker); });
        std::ranges::nth_element(squares, squares.begin() + std::ptrdiff_t(nearest));
        const double squared = std::max(squares[nearest], 1e-12F);
        const double room = std::numbers::pi * (isFlat ? squared : squared * std::sqrt(squared) * 4 / 3);
        logSum += std::log((double(nearest) - 0.5) / room);
    }
    return float(std::exp(logSum / double(askers)));
}

}  // namespace

FlockMeasures::FlockMeasures(const Frame& frame, std::span<const EntityIndex> entities) {
    std::vector<MemberView> flocks;
    bool isFlat = true;
    for (const EntityIndex entity : entities)
        if (const std::optional<MemberView> members = frame.membersOf(entity)) {
            count += flocks.emplace_back(*members).count();
            isFlat = isFlat && frame.entity(entity)->agent.value_or(Agent{}).plane != Plane::None;
        }
    // By a hash of the index, so that the same members are taken in each tick, and in the same order.
    const double share = std::min(double(mostMeasured) / double(std::max<std::size_t>(count, 1)), 1.0);
    std::vector<std::pair<std::uint32_t, Vec3>> taken;
    for (const MemberView& members : flocks)
        for (std::size_t slot = 0; slot < members.count(); ++slot) {
            const std::uint32_t rank = members.indexes()[slot] * 0x9e3779b9U;
            if (rank > share * UINT32_MAX) continue;
            center += taken.emplace_back(rank, members.pose(slot).origin).second;
            speed += glm::length(members.velocity(slot));
        }
    if (taken.empty()) return;
    sortRange(taken, {}, &std::pair<std::uint32_t, Vec3>::first);
    std::vector<Vec3> points(taken.size());
    std::ranges::transform(taken, points.begin(), &std::pair<std::uint32_t, Vec3>::second);
    center /= float(taken.size());
    speed /= float(taken.size());
    density = densityOf(points, isFlat) * float(count) / float(taken.size());
}

}  // namespace covey
