#pragma once

#include <span>

#include "core/geometry/debug_lines.h"
#include "core/geometry/view.h"
#include "core/sim/context/camera_frame.h"
#include "core/sim/context/solids_in_place.h"
#include "core/sim/world/world_state.h"

namespace covey {

/// What a goal or a condition draws with, to show in the editor what one member perceives and wants.
class Guide {
public:
    Guide(const Frame& moment, const View& view, const Flock& members, std::size_t memberSlot, DebugLines& lines);

    /// As `Batch::take` and `Batch::fields`, with the member's own values.
    void take(const void* fields, const Bindings& own) {
        item_ = fields;
        bindings_ = &own;
    }
    template <class Kind>
    Kind fields() const {
        Kind own = *static_cast<const Kind*>(item_);
        bindings_->writeIn(&own, flock->now, slot);
        return own;
    }
    const WorldState& world() const { return frame->world().state(); }

    // These draw with the debug lines's present pen.

    /// Round the member, in its plane or, if it has none, facing the eye. An infinite one is left out.
    void circle(float radius) const;
    /// Round a point, on the level or, in a side view, in that plane. It passes at the member's own height.
    void levelCircle(Vec3 center, float radius) const;
    /// Ahead of the member. `degrees` is the whole angle.
    void cone(float degrees, float length) const;
    /// The same, as far as obstacles at the height of its eyes let it see. It is drawn once, however often it is asked
    /// for.
    void sight(float degrees, float length) const;
    /// To where it will be in this many seconds.
    void feeler(float seconds) const;
    void linesTo(std::span<const Vec3> points) const;

    /// A part of a camera's frame, at the member's depth.
    void frameRegion(EntityIndex camera, const FrameRegion& region) const;

    /// A target's range, and a line to the nearest within it. It sets the pen.
    void target(std::size_t targetIndex, std::optional<float> range) const;

    /// The place of the nearest of a target index, if there is an index and it has any.
    std::optional<Vec3> targetOrNothing(std::optional<std::size_t> targetIndex) const;
    /// The places of the nearest of a target index that are within the distance and the member's view.
    std::vector<Vec3> nearestOf(std::size_t targetIndex, std::size_t count, float distance,
                                float cosHalfView = -2) const;

    const Frame* frame;
    const Flock* flock;
    std::size_t slot;
    DebugLines* debugLines;
    AffineTransform pose;

    std::size_t goal = 0;                   ///< As in a Batch.
    const SolidsInPlace* solids = nullptr;  ///< That cut off its sight.
    bool drawsOnlySight = false;            ///< Then a condition or a term draws nothing else.

private:
    const View* view_;
    mutable std::vector<Vec2> sights_;  ///< Those that have been drawn.
    const void* item_ = nullptr;
    const Bindings* bindings_ = nullptr;
};

}  // namespace covey
