#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/base/math/aabb.h"
#include "core/sim/events.h"
#include "core/sim/spatial/counting_sort.h"

namespace covey {

/// An agent, or an entity without members, at the start of a tick.
struct QueryHit {
    Vec3 position{0};
    std::uint32_t slot = 0;
    MemberId id;
};

/// There is one at least.
Aabb boundsOf(std::span<const QueryHit> points);

/// Puts points in order along a Hilbert curve, so that any few in a row lie close together, however dense they are.
class HilbertSort {
public:
    /// The result depends only on the points and the order that they had.
    void sort(std::vector<QueryHit>& points, Workers& workers);

private:
    /// Sorts as finely as a key can tell them apart, into `sorted_`. False if they are all on one point.
    bool sortByKey(std::span<const QueryHit> points, Workers& workers);
    void listCrowded(std::size_t first, std::size_t count);

    CountingSort byLowHalf_;
    CountingSort byHighHalf_;
    std::vector<std::uint32_t> keys_;
    std::vector<std::uint32_t> halves_;  ///< One half of each key. After a sort, the whole keys in their order.
    std::vector<QueryHit> sorted_;
    std::vector<Aabb> bounds_;                                  ///< By range of the workers.
    std::vector<std::pair<std::size_t, std::size_t>> crowded_;  ///< The first and the count of points that share a key.
};

}  // namespace covey
