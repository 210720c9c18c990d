#pragma once

#include "core/sim/goals/form/places.h"
#include "core/sim/steering/goal.h"

namespace covey {

/// A member's part in a shape.
struct FormPlace {
    Vec3 place{0};               ///< In the shape's written space.
    std::uint32_t number = 0;    ///< Its position among the shape's places.
    std::uint32_t count = 0;     ///< Of those places. With 0 it has none yet.
    std::uint32_t isWanted = 0;  ///< Whether the goal had a weight for it in the last tick.
    float grip = 0;              ///< From 0 to 1: how far the goal has taken the member over.

    void listParts(auto& part) {
        part("place", place);
        part("number", number);
        part("count", count);
        part("isWanted", isWanted);
        part("grip", grip);
    }
};

/// Takes a shape's places from its written space to where they are as a tick begins.
AffineTransform placementOfShape(const WorldState& world, EntityIndex shape, bool isAhead = false);

/// Hands out places, once it is time to set off. All who form one shape share it, whatever their entities. They keep
/// their places until none of their flock wants one.
class PlaceAssignment : public Survey {
public:
    struct Entry {
        std::size_t flock;
        std::size_t goal;  ///< A position in the flock's behavior.
        Column<FormPlace> column;
        // The members of locked takes that form it too, whose places stay theirs: all, and those whose turn came first.
        std::uint32_t locked = 0;
        std::uint32_t lockedFirst = 0;
    };

    void add(EntityIndex shape, const Entry& entry);
    void run(WorldState& world, const TickContext& context, Workers& workers) const override;

private:
    struct Shape {
        EntityIndex entity;
        std::vector<Entry> entries;  ///< No two are of one flock.
    };

    std::vector<Shape> shapes_;
};

}  // namespace covey
