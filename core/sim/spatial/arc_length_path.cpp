// Measures a polyline, so that a follower's progress is a distance along it. Each corner gets a speed limit from its
// curvature, and a backward pass lowers the limits before it, so a follower can always brake in time. No piece has zero
// length, unless the whole path is one point.

#include "core/sim/spatial/arc_length_path.h"

#include <algorithm>

namespace covey {
namespace {

/// As good as no limit, and finite whatever it is multiplied by.
constexpr float ampleRoom = 1e18F;

ArcLengthPath::Middle nearestOn(const ArcLengthPath::Piece& piece, Vec3 position) {
    const float along = std::clamp(glm::dot(position - piece.point, piece.direction), 0.F, piece.end - piece.start);
    return {piece.point + piece.direction * along, piece.radius + piece.widening * along, piece.start + along};
}

}  // namespace

void ArcLengthPath::assign(const Corridor& corridor, bool isClosed) {
    isClosed_ = isClosed;
    pieces_.clear();
    milestones_.clear();
    stops_.clear();
    pieces_.reserve(corridor.line.size());
    last_ = {corridor.line.front(), corridor.radii.front(), 0, 0};
    // In a float, many short pieces would add up to the wrong length.
    double distance = 0;
    const auto goTo = [&](Vec3 point, float radius) {
        const Vec3 step = point - last_.point;
        distance += glm::length(step);
        pieces_.push_back({last_.point, unitOr(step, Vec3(0)), last_.distance, float(distance), last_.radius,
                           (radius - last_.radius) / std::max(glm::length(step), 1e-6F), ampleRoom, ampleRoom});
        last_ = {point, radius, float(distance), 0};
    };
    auto wait = corridor.waits.begin();
    for (std::size_t i = 0; i < corridor.line.size(); ++i) {
        if (lengthSquared(corridor.line[i] - last_.point) >= 1e-12F) goTo(corridor.line[i], corridor.radii[i]);
        for (; wait != corridor.waits.end() && wait->first == i; ++wait)
            stops_.push_back({last_.point, last_.radius, last_.distance, wait->second});
    }
    // A single point is a route of no length, whose end can still be reached.
    if (pieces_.empty()) {
        goTo(last_.point, last_.radius);
        isClosed_ = false;
    }
    placeMilestones();
    limitSpeeds();
    // Halving down to four pieces takes fewer nodes than there are pieces, even with the lowest level full.
    strays_.resize(pieces_.size());
    measureStray({0, 0, pieces_.size()});
}

void ArcLengthPath::placeMilestones() {
    // Enough that most steps lie within one piece, unless that would take much memory.
    const std::size_t steps = std::max(std::min<std::size_t>(16 * pieces_.size(), 1U << 20U), pieces_.size());
    milestones_.reserve(steps + 2);
    milestonesInMeter_ = float(steps) / std::max(length(), 1e-6F);
    for (std::size_t piece = 0; piece + 1 < pieces_.size(); ++piece)
        milestones_.resize(std::size_t(pieces_[piece].end * milestonesInMeter_) + 1, std::int32_t(piece));
    milestones_.resize(std::size_t(length() * milestonesInMeter_) + 1, std::int32_t(pieces_.size() - 1));
}

void ArcLengthPath::limitSpeeds() {
    const std::size_t corners = pieces_.size() - (isClosed_ ? 0 : 1);
    for (std::size_t i = 0; i < corners; ++i) {
        const float radius = pieces_[(i + 1) % pieces_.size()].radius;
        // A bend is measured over the corridor's width, within which an agent is free to round it.
        const float span = std::min(std::max(2 * radius, 0.2F), length() / 4);
        const Vec3 in = unitOr(corner(i + 1) - pointAt(pieces_[i].end - span), Vec3(0));
        const Vec3 out = unitOr(pointAt(pieces_[i].end + span) - corner(i + 1), Vec3(0));
        const float bendRadius = span / std::max(glm::distance(in, out), 1e-6F);
        pieces_[i].endRoom = turningShare * bendRadius;
        // A chord this long strays from the bend by half of the corridor's radius.
        pieces_[i].sight = 2 * std::sqrt(std::max(radius, 0.02F) * bendRadius);
    }
    // Backward, so that each corner leaves room to brake for the next; twice round if it is closed.
    for (std::size_t step = (isClosed_ ? 2 : 1) * pieces_.size() - 1; step > 0; --step) {
        const Piece& next = pieces_[step % pieces_.size()];
        Piece& piece = pieces_[(step - 1) % pieces_.size()];
        piece.endRoom = std::min(piece.endRoom, next.endRoom + 2 * brakingShare * (next.end - next.start));
        piece.sight = std::min(piece.sight, next.sight + (next.end - next.start));
    }
}

float ArcLengthPath::measureStray(const Stretch& stretch) {
    float stray = 0;
    if (stretch.isLeaf()) {
        for (std::size_t at = stretch.first + 1; at < stretch.end; ++at)
            stray = std::max(stray, distanceToChord(stretch, corner(at)));
    } else {
        const auto [low, high] = stretch.halves();
        stray = std::max(measureStray(low), measureStray(high)) + distanceToChord(stretch, corner(high.first));
    }
    return strays_[stretch.node] = stray;
}

float ArcLengthPath::distanceToChord(const Stretch& stretch, Vec3 position) const {
    const Vec3 chord = corner(stretch.end) - corner(stretch.first);
    const Vec3 offset = position - corner(stretch.first);
    return glm::length(offset -
                       chord * std::clamp(glm::dot(offset, chord) / (lengthSquared(chord) + 1e-30F), 0.F, 1.F));
}

Vec3 ArcLengthPath::pointAt(float distance) const {
    if (isClosed_) distance -= length() * std::floor(distance / length());
    distance = std::clamp(distance, 0.F, length());
    const Piece& piece = *std::ranges::upper_bound(pieces_.begin(), pieces_.end() - 1, distance, {}, &Piece::end);
    return piece.point + piece.direction * (distance - piece.start);
}

void ArcLengthPath::approach(const Stretch& stretch, Vec3 position, float& least) const {
    if (stretch.isLeaf()) {
        for (const Piece& piece : pieces().subspan(stretch.first, stretch.end - stretch.first))
            least = std::min(least, glm::distance(nearestOn(piece, position).point, position));
        return;
    }
    const std::array halves = stretch.halves();
    const std::array bounds{boundOn(halves[0], position), boundOn(halves[1], position)};
    const std::size_t nearer = bounds[1] < bounds[0] ? 1 : 0;
    for (const std::size_t half : {nearer, 1 - nearer})
        if (bounds[half] < least - 1e-5F) approach(halves[half], position, least);
}

std::optional<ArcLengthPath::Middle> ArcLengthPath::firstWithin(const Stretch& stretch, Vec3 position,
                                                                float distance) const {
    if (stretch.isLeaf()) {
        for (const Piece& piece : pieces().subspan(stretch.first, stretch.end - stretch.first))
            if (const Middle middle = nearestOn(piece, position); glm::distance(middle.point, position) <= distance)
                return middle;
        return std::nullopt;
    }
    // A bound is rounded otherwise than a distance is.
    const float slack = 1e-6F * (largestPart(glm::abs(position)) + distance + pieces_[stretch.end - 1].end);
    for (const Stretch& half : stretch.halves()) {
        if (boundOn(half, position) > distance + slack) continue;
        if (const std::optional<Middle> middle = firstWithin(half, position, distance)) return middle;
    }
    return std::nullopt;
}

ArcLengthPath::Middle ArcLengthPath::nearestTo(Vec3 position) const {
    const Stretch whole{0, 0, pieces_.size()};
    float least = everywhere;
    approach(whole, position, least);
    // Rounding must not choose the later of two passes.
    return firstWithin(whole, position, least + 1e-4F).value_or(nearestOn(pieces_.front(), position));
}

}  // namespace covey
