#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/math/vectors.h"
#include "core/scene/components/behavior.h"
#include "core/sim/spatial/hilbert_sort.h"
#include "core/sim/spatial/periodic_box.h"

namespace covey {

/// The nearest few of those offered, nearest first. Ties go to the lowest id, so the order of offers does not matter.
class NearestList {
public:
    struct Entry {
        float squared;
        MemberId id;
        std::uint32_t slot;
    };

    /// Keeps at most `count`, from 1 to `mostNearest`, that are closer than `distance`.
    NearestList(std::size_t count, float distance) : room_(count), limit_(distance * distance) {}

    std::span<const Entry> entries() const { return std::span(entries_).first(size_); }

    /// It would take none that is further away than this.
    float distance() const { return std::sqrt(limit_); }
    float squaredDistance() const { return limit_; }
    bool wouldTake(float squared, MemberId id) const {
        return squared < limit_ || (squared == limit_ && id < limitId_);
    }

    /// Only if it `wouldTake` it.
    void take(const Entry& entry) {
        std::size_t at = std::min(size_, room_ - 1);
        for (; at > 0 && isBefore(entry, entries_[at - 1]); --at) entries_[at] = entries_[at - 1];
        entries_[at] = entry;
        size_ = std::min(size_ + 1, room_);
        if (size_ < room_) return;
        limit_ = entries_[size_ - 1].squared;
        limitId_ = entries_[size_ - 1].id;
    }

private:
    static bool isBefore(const Entry& a, const Entry& b) {
        return a.squared < b.squared || (a.squared == b.squared && a.id < b.id);
    }

    std::size_t room_;
    std::size_t size_ = 0;
    float limit_;
    MemberId limitId_;
    std::array<Entry, mostNearest> entries_;
};

/// A tree of boxes round points. Unlike a grid's, its cost does not depend on how dense the points are.
class PointTree {
public:
    /// Points in a leaf, and children of any other node.
    static constexpr std::size_t width = 16;

    struct Places {
        alignas(64) std::array<float, width> x;
        std::array<float, width> y;
        std::array<float, width> z;

        Vectors<float> view() { return {x.data(), y.data(), z.data()}; }
        ConstVectors view() const { return {x.data(), y.data(), z.data()}; }
    };

    /// The children of one node. One that is missing is infinitely far from everything.
    struct Siblings {
        Places low;
        Places high;
        /// With it a search skips ties too, so a heap of agents on one point stays quick.
        std::array<MemberId, width> lowestId;

        Aabb box(std::size_t child) const { return {low.view()[child], high.view()[child]}; }
        void set(std::size_t child, const Aabb& box, MemberId lowest) {
            low.view().set(child, box.low);
            high.view().set(child, box.high);
            lowestId[child] = lowest;
        }
    };

    /// Fill these, then build.
    std::vector<QueryHit>& points() { return points_; }
    std::span<const QueryHit> points() const { return points_; }
    /// Unless it `sorts` the points, it is built sooner, and a search may be no quicker than a look at each.
    void build(bool sorts, Workers& workers);

    bool isEmpty() const { return points_.empty(); }
    /// Round all the points, if there are any.
    const Aabb& bounds() const { return bounds_; }
    /// False only if no point is within the distance.
    bool reaches(Vec3 at, float distance) const { return !isEmpty() && bounds_.squaredTo(at) <= distance * distance; }

    /// Leaves are at level 0, and the root is node 0 of this level. The children of node n are from `width` × n on.
    std::size_t rootLevel() const { return depth_ - 1; }
    const Siblings& childrenOf(std::size_t level, std::size_t node) const {
        return siblings_[firstOfLevel_[level - 1] + node];
    }
    std::span<const QueryHit> pointsOf(std::size_t leaf) const {
        return std::span(points_).subspan(leaf * width, std::min(width, points_.size() - leaf * width));
    }
    /// The positions of each one's points. Those past the last are infinite.
    std::span<const Places> leaves() const { return leaves_; }

    /// Offers to the list all that it might take, and that `accepts(queryHit)`.
    template <class Accepts>
    void search(Vec3 at, NearestList& list, const Accepts& accepts) const {
        if (!isEmpty()) search(rootLevel(), 0, at, list, accepts);
    }

    /// The same among the nearest images, if there is a box. `accepts` gets the image's position.
    template <class Accepts>
    void search(const std::optional<PeriodicBox>& box, Vec3 at, NearestList& list, const Accepts& accepts) const {
        const auto searchShifted = [&](Vec3 shift) {
            search(at - shift, list, [&](const QueryHit& other) {
                return (!box || box->shiftOf(at, other.position) == shift) &&
                       accepts(QueryHit{other.position + shift, other.slot, other.id});
            });
        };
        searchShifted(Vec3(0));
        if (box) box->forEachShift(at, list.distance(), searchShifted);
    }

private:
    void fillLeaf(std::size_t leaf);

    template <class Accepts>
    void search(std::size_t level, std::size_t node, Vec3 at, NearestList& list, const Accepts& accepts) const {
        if (level == 0) {
            for (const QueryHit& point : pointsOf(node)) {
                const float squared = lengthSquared(point.position - at);
                if (list.wouldTake(squared, point.id) && accepts(point)) list.take({squared, point.id, point.slot});
            }
            return;
        }
        const Siblings& children = childrenOf(level, node);
        for (NearestFirst waiting(children, at); const std::optional<std::size_t> child = waiting.next(list);)
            search(level - 1, node * width + *child, at, list, accepts);
    }

    /// Gives a node's children in the order of their distance from a point.
    class NearestFirst {
    public:
        NearestFirst(const Siblings& children, Vec3 at);
        /// Nothing once the list would take no point of those that are left.
        std::optional<std::size_t> next(const NearestList& list);

    private:
        const Siblings* children_;
        std::array<float, width> squared_;
        std::uint32_t left_ = (1U << width) - 1;  ///< A bit for each child.
    };

    std::vector<QueryHit> points_;
    std::vector<Places> leaves_;
    std::vector<Siblings> siblings_;             ///< Level by level, from the leaves up.
    std::array<std::size_t, 9> firstOfLevel_{};  ///< In `siblings_`.
    std::size_t depth_ = 0;
    Aabb bounds_;
    HilbertSort sort_;
};

}  // namespace covey
