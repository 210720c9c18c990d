#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/math/aabb.h"

namespace covey {

struct Triangle {
    Vec3 a;
    Vec3 b;
    Vec3 c;

    /// Not a unit vector.
    Vec3 normal() const { return glm::cross(b - a, c - a); }
    Aabb bounds() const { return {glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)}; }
    Vec3 nearestTo(Vec3 point) const;
    /// The share of the move at which it crosses, from either side. The edges overlap a little, so no seam leaks.
    std::optional<float> crossing(Vec3 from, Vec3 move) const;
};

/// Boxes within boxes round two-sided triangles.
class TriangleTree {
public:
    explicit TriangleTree(std::vector<Triangle> triangles);

    const std::vector<Triangle>& triangles() const { return triangles_; }
    const Aabb& bounds() const { return nodes_.front().box; }

    struct Crossing {
        float share;
        const Triangle* triangle;
    };
    std::optional<Crossing> firstCrossing(Vec3 from, Vec3 move) const;
    /// Whether there is one, which is quicker to find.
    bool isCrossed(Vec3 from, Vec3 move) const;

    struct Nearest {
        Vec3 point;
        const Triangle* triangle;
    };
    /// Of the triangles' nearest points that are closer than `reach` and that `accepts(point)`.
    template <class Accepts>
    std::optional<Nearest> nearest(Vec3 point, float reach, const Accepts& accepts) const {
        std::optional<Nearest> best;
        float least = reach * reach;
        walk([&](const Aabb& box) { return box.squaredTo(point); }, least,
             [&](const Triangle& triangle) {
                 // Its box rules out most, at a fraction of the cost.
                 if (triangle.bounds().squaredTo(point) > 1.01F * least) return;
                 const Vec3 found = triangle.nearestTo(point);
                 if (lengthSquared(found - point) >= least || !accepts(found)) return;
                 least = lengthSquared(found - point);
                 best = {found, &triangle};
             });
        return best;
    }

    /// Whether `holds(triangle)` for any that may reach into the box. They come in no order that a result may depend
    /// on.
    template <class Holds>
    bool any(const Aabb& box, const Holds& holds) const {
        float limit = 1;
        walk([&](const Aabb& other) { return other.overlaps(box) ? 0.F : 1.F; }, limit,
             [&](const Triangle& triangle) {
                 if (limit > 0 && triangle.bounds().overlaps(box) && holds(triangle)) limit = 0;
             });
        return limit == 0;
    }

    /// Visits, nearest first, the triangles of the boxes whose `distanceTo` is below `limit`, which a visit may lower.
    template <class DistanceTo, class Visit>
    void walk(const DistanceTo& distanceTo, const float& limit, const Visit& visit) const {
        struct Waiting {
            float distance;
            std::uint32_t node;
        };
        std::array<Waiting, 40> stack;
        std::size_t size = 0;
        if (!triangles_.empty()) stack[size++] = {distanceTo(bounds()), 0};
        while (size > 0) {
            Waiting next = stack[--size];
            while (next.distance < limit && nodes_[next.node].count == 0) {
                const std::uint32_t second = nodes_[next.node].first;
                const Waiting left{distanceTo(nodes_[next.node + 1].box), next.node + 1};
                const Waiting right{distanceTo(nodes_[second].box), second};
                next = left.distance < right.distance ? left : right;
                stack[size] = left.distance < right.distance ? right : left;
                size += stack[size].distance < limit ? 1 : 0;
            }
            if (next.distance >= limit) continue;
            const Node& leaf = nodes_[next.node];
            for (std::uint32_t i = 0; i < leaf.count; ++i) visit(triangles_[leaf.first + i]);
        }
    }

private:
    /// A leaf has triangles from `first` on. Any other node's children are the next one and `first`.
    struct Node {
        Aabb box;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    void build(std::uint32_t begin, std::uint32_t end);

    std::vector<Triangle> triangles_;
    std::vector<Node> nodes_;
};

}  // namespace covey
