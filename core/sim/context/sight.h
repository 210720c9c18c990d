#pragma once

#include <string>

#include "core/sim/context/tick_context.h"

namespace covey {

/// What one member sees as a tick begins. Distance and angle are between centers. Lines of sight run from its eyes,
/// which for a walker are near its top, to points that are spread evenly over the other's outline.
class Sight {
public:
    /// `viewAngle` is the whole cone, in degrees.
    Sight(const TickContext& context, const Flock& flock, std::size_t slot, float distance, float viewAngle);

    /// The nearest of a target index of whom it sees any part.
    std::optional<QueryHit> nearestSeen(std::size_t targetIndex) const;
    /// The largest share that it sees of any one's body, from 0 to 1.
    float largestShare(std::size_t targetIndex) const;
    /// In words, how it sees the target or why it does not.
    std::string explain(std::size_t targetIndex) const;

private:
    bool isInCone(const QueryHit& other) const;
    /// With `isAnyEnough`, any share above 0 may be given as 1.
    float shareSeen(const QueryHit& other, bool isAnyEnough) const;

    const TickContext* context_;
    const Flock* flock_;
    std::size_t slot_;
    MemberId self_;
    Vec3 position_;
    float distance_;
    float viewAngle_;
    mutable std::optional<float> cosHalfView_;  ///< Worked out once anybody is near enough.
};

/// From a member's position to where it sees from.
Vec3 toEyes(const Flock& flock, std::uint32_t index);

}  // namespace covey
