// Measures a polyline, so that a follower's progress is a distance along it. Each corner gets a speed limit from its
// curvature, and a backward pass lowers the limits before it, so a follower can always brake in time. No piece has zero
// length, unless the whole path is one point.

#include "core/sim/spatial/arc_length_path.h"

#include <algorithm>

namespace covey {
namespace {

constexpr std::size_t piecesInStretch = 8;
/// As good as no limit, and finite whatever it is multiplied by.
constexpr float ampleRoom = 1e18F;

ArcLengthPath::Middle nearestOn(const ArcLengthPath::Piece& piece, Vec3 position) {
    const float along = std::clamp(glm::dot(position - piece.point, piece.direction), 0.F, piece.end - piece.start);
    return {piece.point + piece.direction * along, piece.radius + piece.widening * along, piece.start + along};
}

}  // namespace

void ArcLengthPath::assign(const Corridor& corridor, bool isClosed) {
    isClosed_ = isClosed;
    points_.clear();
    radii_.clear();
    pieces_.clear();
    stretches_.clear();
    milestones_.clear();
    stops_.clear();
    float distance = 0;
    auto wait = corridor.waits.begin();
    for (std::size_t i = 0; i < corridor.line.size(); ++i) {
        if (i == 0 || lengthSquared(corridor.line[i] - points_.back()) >= 1e-12F) {
            if (i > 0) distance += glm::distance(corridor.line[i], points_.back());
            points_.push_back(corridor.line[i]);
            radii_.push_back(corridor.radii[i]);
        }
        for (; wait != corridor.waits.end() && wait->first == i; ++wait)
            stops_.push_back({points_.back(), radii_.back(), distance, wait->second});
    }
    // A single point is a route of no length, whose end can still be reached.
    if (points_.size() == 1) {
        points_.push_back(points_.front());
        radii_.push_back(radii_.front());
        isClosed_ = false;
    }
    for (std::size_t i = 0; i + 1 < points_.size(); ++i) {
        const Vec3 step = points_[i + 1] - points_[i];
        const float start = i == 0 ? 0 : length();
        pieces_.push_back({points_[i], unitOr(step, Vec3(0)), start, start + glm::length(step), radii_[i],
                           (radii_[i + 1] - radii_[i]) / std::max(glm::length(step), 1e-6F), ampleRoom, ampleRoom});
    }
    placeMilestones();
    limitSpeeds();
    findStretches();
}

void ArcLengthPath::placeMilestones() {
    // Enough that most steps lie within one piece.
    const std::size_t steps = 16 * pieces_.size();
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
        const Vec3 in = unitOr(points_[i + 1] - pointAt(pieces_[i].end - span), Vec3(0));
        const Vec3 out = unitOr(pointAt(pieces_[i].end + span) - points_[i + 1], Vec3(0));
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

void ArcLengthPath::findStretches() {
    for (std::size_t first = 0; first < pieces_.size(); first += piecesInStretch) {
        const std::span<const Vec3> points =
            line().subspan(first, std::min(piecesInStretch, pieces_.size() - first) + 1);
        Stretch& stretch = stretches_.emplace_back(Stretch{(points.front() + points.back()) / 2.F, 0});
        for (const Vec3 point : points) stretch.radius = std::max(stretch.radius, glm::distance(point, stretch.center));
    }
}

Vec3 ArcLengthPath::pointAt(float distance) const {
    if (isClosed_) distance -= length() * std::floor(distance / length());
    distance = std::clamp(distance, 0.F, length());
    const Piece& piece = *std::ranges::upper_bound(pieces_.begin(), pieces_.end() - 1, distance, {}, &Piece::end);
    return piece.point + piece.direction * (distance - piece.start);
}

ArcLengthPath::Middle ArcLengthPath::nearestTo(Vec3 position) const {
    Middle best = nearestOn(pieces_.front(), position);
    float least = glm::distance(best.point, position);
    // The nearest point is no further than the far side of any stretch.
    float bound = least;
    for (const Stretch& stretch : stretches_)
        bound = std::min(bound, glm::distance(stretch.center, position) + stretch.radius);
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
        const Stretch& stretch = stretches_[piece / piecesInStretch];
        if (piece % piecesInStretch == 0 &&
            glm::distance(stretch.center, position) - stretch.radius > std::min(bound, least) + 1e-3F) {
            piece += piecesInStretch - 1;
            continue;
        }
        const Middle middle = nearestOn(pieces_[piece], position);
        // Where the route passes twice, rounding must not choose the later pass.
        if (const float distance = glm::distance(middle.point, position); distance < least - 1e-4F) {
            best = middle;
            least = distance;
        }
    }
    return best;
}

}  // namespace covey
