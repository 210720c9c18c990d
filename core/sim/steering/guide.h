#pragma once

#include <span>

#include "core/geometry/debug_lines.h"
#include "core/geometry/view.h"
#include "core/sim/world/world_state.h"

namespace covey {

/// What a goal or a condition draws with, to show in the editor what one member perceives and wants.
class Guide {
public:
    Guide(const Frame& moment, const View& view, const Flock& members, std::size_t memberSlot, DebugLines& lines);

    /// As `Batch::fields`.
    template <class Kind>
    const Kind& fields() const {
        return *static_cast<const Kind*>(item);
    }
    const WorldState& world() const { return frame->world().state(); }

    // These draw with the debug lines's present pen.

    /// Round the member, in its plane or, if it has none, facing the eye. An infinite one is left out.
    void circle(float radius) const;
    /// Ahead of the member. `degrees` is the whole angle.
    void cone(float degrees, float length) const;
    /// To where it will be in this many seconds.
    void feeler(float seconds) const;
    void linesTo(std::span<const Vec3> points) const;

    /// A target's range, and a line to the nearest within it. It sets the pen.
    void target(std::size_t targetIndex, std::optional<float> range) const;

    /// The places of the nearest of a target index that are within the distance and the member's view.
    std::vector<Vec3> nearestOf(std::size_t targetIndex, std::size_t count, float distance,
                                float cosHalfView = -2) const;

    const Frame* frame;
    const Flock* flock;
    std::size_t slot;
    DebugLines* debugLines;
    AffineTransform pose;

    // As in a Batch.
    const void* item = nullptr;
    std::size_t goal = 0;

private:
    const View* view_;
};

}  // namespace covey
