#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/math/vec.h"
#include "core/scene/components/behavior.h"
#include "core/sim/events.h"
#include "core/sim/spatial/periodic_box.h"

namespace covey {

class Workers;

/// An agent, or an entity without members, at the start of a tick.
struct QueryHit {
    Vec3 position{0};
    std::uint32_t slot = 0;
    MemberId id;
};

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

/// A k-d tree. Unlike a grid's, its cost does not depend on how dense the points are.
class PointTree {
public:
    /// Every leaf of a tree that splits is full, but the last, and they come in pairs. So a SIMD register of agents in
    /// the tree's order is compact.
    static constexpr std::uint32_t leafSize = 8;

    /// The children of node n are 2n + 1 and 2n + 2.
    struct Node {
        Vec3 low{0};
        Vec3 high{0};
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        int axis = 0;       ///< Along which it is split.
        MemberId lowestId;  ///< With it a search skips ties too, so a heap of agents on one point stays quick.

        float squaredTo(Vec3 at) const { return lengthSquared(glm::max(glm::max(low - at, at - high), Vec3(0))); }
    };

    /// Fill these, then build. Building puts them in an order that depends only on their positions and ids.
    std::vector<QueryHit>& points() { return points_; }
    /// Without `splits` a search is a scan.
    void build(bool splits, Workers& workers);

    bool isEmpty() const { return points_.empty(); }
    /// False only if no point is within the distance.
    bool reaches(Vec3 at, float distance) const { return !isEmpty() && nodes_[0].squaredTo(at) <= distance * distance; }
    const Node& node(std::size_t which) const { return nodes_[which]; }
    bool isLeaf(std::size_t node) const {
        return nodes_.size() == 1 || nodes_[node].end - nodes_[node].begin <= leafSize;
    }
    std::span<const QueryHit> pointsOf(std::size_t leaf) const {
        return std::span(points_).subspan(nodes_[leaf].begin, nodes_[leaf].end - nodes_[leaf].begin);
    }

    /// Offers to the list all that it might take, and that `accepts(queryHit)`.
    template <class Accepts>
    void search(Vec3 at, NearestList& list, const Accepts& accepts) const {
        if (!isEmpty()) search(0, at, list, accepts);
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
    void split(std::size_t node);
    void splitAll(std::size_t node);
    void enclose(std::size_t node);
    void takeLowestId(std::size_t node);

    template <class Accepts>
    void search(std::size_t node, Vec3 at, NearestList& list, const Accepts& accepts) const {
        if (isLeaf(node)) {
            for (const QueryHit& point : pointsOf(node)) {
                const float squared = lengthSquared(point.position - at);
                if (list.wouldTake(squared, point.id) && accepts(point)) list.take({squared, point.id, point.slot});
            }
            return;
        }
        std::pair first{nodes_[2 * node + 1].squaredTo(at), 2 * node + 1};
        std::pair second{nodes_[2 * node + 2].squaredTo(at), 2 * node + 2};
        if (second.first < first.first) std::swap(first, second);
        if (list.wouldTake(first.first, nodes_[first.second].lowestId)) search(first.second, at, list, accepts);
        if (list.wouldTake(second.first, nodes_[second.second].lowestId)) search(second.second, at, list, accepts);
    }

    std::vector<QueryHit> points_;
    std::vector<Node> nodes_;
};

}  // namespace covey
