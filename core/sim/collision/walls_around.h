#pragma once

#include <span>
#include <vector>

#include "core/sim/world/obstacle_set.h"
#include "core/sim/world/walk.h"

namespace covey {

/// What one walker can run into, seen from above: the footprints of the obstacles between its waist and its top, and
/// any edges that it keeps off. Its body is a disk among them, and so slides round their corners.
class WallsAround {
public:
    /// Forgets the last walker's. `reach` is the part of the world that matters.
    void gather(std::span<const PlacedObstacle* const> obstacles, const Slab& slab, const Rect& reach, double radius);
    /// One that stands nearer to it than its radius is eased off by `easing` meters, and not thrown.
    void addEdge(Point from, Point to, Point position, double easing);
    bool isEmpty() const { return walls_.empty(); }

    struct Contact {
        const PlacedObstacle* obstacle;  ///< Null for an edge.
        Point out;                       ///< A unit vector.
        Point carried;                   ///< How far the wall has moved there.
    };
    /// Where a move ends. Walls that move push it, and those that stand still have the last word.
    Point slide(Point from, Point to);
    /// Of the last slide.
    std::span<const Contact> contacts() const { return contacts_; }

    /// Calls `visit(out, gap)` for each wall that is less than `most` from the body.
    template <class Visit>
    void forEachWithin(Point position, double most, const Visit& visit) const {
        for (const Wall& wall : walls_)
            if (const Gap gap = gapTo(wall, position); gap.distance < most) visit(Vec2(gap.out), float(gap.distance));
    }

private:
    struct Wall {
        std::size_t first = 0;  ///< Of its hull, in `corners_`.
        std::size_t count = 0;
        double margin = 0;  ///< That the body's center keeps from the hull.
        const PlacedObstacle* obstacle = nullptr;
    };
    struct Gap {
        double distance = infinity;  ///< From the body. It is below 0 where they overlap.
        Point out{0};
        const Wall* wall = nullptr;
    };

    Gap gapTo(const Wall& wall, Point position) const;
    Gap leastGap(std::span<const Wall> walls, Point position) const;
    /// Out of the deepest wall, a few times over. Returns the gap that is left.
    double pushOut(std::span<const Wall> walls, Point& position, Point carried);
    Point slideAmong(std::span<const Wall> walls, Point from, Point to, Point carried);

    std::vector<Point> corners_;
    std::vector<Wall> walls_;  ///< Those that move come first.
    std::size_t moving_ = 0;
    std::vector<Contact> contacts_;
    double radius_ = 0;
    double height_ = 0;  ///< Of the slab's middle.
};

}  // namespace covey
