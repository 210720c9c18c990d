#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/scene/components/path.h"

namespace covey {

/// A path as agents travel it: measured, and with the speed that they can carry through each corner.
class ArcLengthPath {
public:
    // Shares of the acceleration that a follower counts on; the rest is for corrections and other goals.
    static constexpr float turningShare = 0.7F;
    static constexpr float brakingShare = 0.5F;

    /// Twelve floats, which a SIMD kernel reads in this order.
    struct Piece {
        Vec3 point;  ///< Where it starts.
        Vec3 direction;
        float start;  ///< This and `end` are meters along the route.
        float end;
        float radius;    ///< At its start.
        float widening;  ///< Of the radius, in a meter.
        float endRoom;   ///< Times an acceleration, the square of the most speed at which to reach its end.
        float sight;     ///< How far past its end a follower can aim without cutting out of the corridor.
    };

    /// A point at which followers wait.
    struct Stop {
        Vec3 point;
        float radius;
        float distance;  ///< From the route's start.
        float seconds;
    };

    /// The corridor has a point at least.
    ArcLengthPath(const Corridor& corridor, bool isClosed) { assign(corridor, isClosed); }
    /// The same, in the memory that it has.
    void assign(const Corridor& corridor, bool isClosed);

    /// Where a piece starts or, for one past the last, where that ends.
    Vec3 corner(std::size_t piece) const { return piece < pieces_.size() ? pieces_[piece].point : last_.point; }
    std::span<const Piece> pieces() const { return pieces_; }
    /// In order.
    std::span<const Stop> stops() const { return stops_; }
    /// Its last point, with no wait.
    Stop end() const { return last_; }
    float length() const { return pieces_.back().end; }
    bool isClosed() const { return isClosed_; }
    /// For each of some even steps along it, a piece at or just before the one where that begins.
    std::span<const std::int32_t> milestones() const { return milestones_; }
    float milestonesInMeter() const { return milestonesInMeter_; }

    struct Middle {
        Vec3 point;
        float radius;
        float distance;  ///< From the route's start.
    };
    /// Where the route passes twice, it is on the first pass. The cost grows with the logarithm of the pieces.
    Middle nearestTo(Vec3 position) const;

private:
    /// Some pieces in a row, as a node of a binary tree. The children of node n are 2n + 1 and 2n + 2.
    struct Stretch {
        std::size_t node;
        std::size_t first;
        std::size_t end;

        bool isLeaf() const { return end - first <= 4; }
        std::array<Stretch, 2> halves() const {
            return {{{2 * node + 1, first, (first + end) / 2}, {2 * node + 2, (first + end) / 2, end}}};
        }
    };

    void placeMilestones();
    void limitSpeeds();
    float measureStray(const Stretch& stretch);
    float distanceToChord(const Stretch& stretch, Vec3 position) const;
    /// No point of the stretch is nearer.
    float boundOn(const Stretch& stretch, Vec3 position) const {
        return distanceToChord(stretch, position) - strays_[stretch.node];
    }
    /// Lowers `least` to the stretch's distance, if that is less.
    void approach(const Stretch& stretch, Vec3 position, float& least) const;
    std::optional<Middle> firstWithin(const Stretch& stretch, Vec3 position, float distance) const;
    Vec3 pointAt(float distance) const;

    Stop last_{};
    std::vector<Piece> pieces_;
    std::vector<Stop> stops_;
    std::vector<float> strays_;  ///< By node: how far its stretch is at most from the line between its ends.
    std::vector<std::int32_t> milestones_;
    float milestonesInMeter_ = 0;
    bool isClosed_ = false;
};

}  // namespace covey
