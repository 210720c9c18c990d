#include "core/sim/steering/route.h"

#include <algorithm>

#include "core/sim/steering/response.h"

namespace covey {
namespace {

constexpr std::size_t piecesInStretch = 8;
/// As good as no limit, and finite whatever it is multiplied by.
constexpr float ampleRoom = 1e18F;
/// Followers keep their own place across this much of the corridor, so a flock stays a flock and not a queue.
constexpr float laneShare = 0.7F;
/// How much of its present place a follower aims to keep; the rest goes to its whim.
constexpr float laneKeeping = 0.7F;

}  // namespace

Route::Route(const Corridor& corridor, bool isClosed) : isClosed_(isClosed) {
    for (std::size_t i = 0; i < corridor.line.size(); ++i) {
        if (i > 0 && lengthSquared(corridor.line[i] - points_.back()) < 1e-12F) continue;
        points_.push_back(corridor.line[i]);
        radii_.push_back(corridor.radii[i]);
    }
    // A single point is a route of no length, whose end can still be reached.
    if (points_.size() == 1) {
        points_.push_back(points_.front());
        radii_.push_back(radii_.front());
        isClosed_ = false;
    }
    starts_.push_back(0);
    for (std::size_t i = 0; i + 1 < points_.size(); ++i) {
        const Vec3 step = points_[i + 1] - points_[i];
        pieces_.push_back({unitOr(step, Vec3(0)), glm::length(step), ampleRoom, ampleRoom});
        starts_.push_back(starts_.back() + pieces_.back().length);
    }
    placeMilestones();
    limitSpeeds();
    findStretches();
}

void Route::placeMilestones() {
    // Enough that most steps lie within one piece.
    const std::size_t steps = 16 * pieces_.size();
    milestonesInMeter_ = float(steps) / std::max(length(), 1e-6F);
    for (std::uint32_t piece = 0; milestones_.size() <= steps + 1;) {
        const bool isPast =
            piece + 1 < pieces_.size() && std::size_t(starts_[piece + 1] * milestonesInMeter_) < milestones_.size();
        if (isPast)
            ++piece;
        else
            milestones_.push_back(piece);
    }
}

void Route::limitSpeeds() {
    const std::size_t corners = pieces_.size() - (isClosed_ ? 0 : 1);
    for (std::size_t i = 0; i < corners; ++i) {
        // A bend is measured over the corridor's width, within which an agent is free to round it.
        const float span = std::min(std::max(2 * radii_[i + 1], 0.2F), length() / 4);
        const Vec3 in = unitOr(points_[i + 1] - pointAt(spotAt(starts_[i + 1] - span)), Vec3(0));
        const Vec3 out = unitOr(pointAt(spotAt(starts_[i + 1] + span)) - points_[i + 1], Vec3(0));
        const float bendRadius = span / std::max(glm::distance(in, out), 1e-6F);
        pieces_[i].endRoom = Pace::turningShare * bendRadius;
        // A chord this long strays from the bend by half of the corridor's radius.
        pieces_[i].sight = 2 * std::sqrt(std::max(radii_[i + 1], 0.02F) * bendRadius);
    }
    // Backward, so that each corner leaves room to brake for the next; twice round if it is closed.
    for (std::size_t step = (isClosed_ ? 2 : 1) * pieces_.size() - 1; step > 0; --step) {
        const Piece& next = pieces_[step % pieces_.size()];
        Piece& piece = pieces_[(step - 1) % pieces_.size()];
        piece.endRoom = std::min(piece.endRoom, next.endRoom + 2 * Pace::brakingShare * next.length);
        piece.sight = std::min(piece.sight, next.sight + next.length);
    }
}

void Route::findStretches() {
    for (std::size_t first = 0; first < pieces_.size(); first += piecesInStretch) {
        const std::span<const Vec3> points =
            line().subspan(first, std::min(piecesInStretch, pieces_.size() - first) + 1);
        Stretch& stretch = stretches_.emplace_back(Stretch{(points.front() + points.back()) / 2.F, 0});
        for (const Vec3 point : points) stretch.radius = std::max(stretch.radius, glm::distance(point, stretch.center));
    }
}

inline float Route::radiusAt(Spot spot) const {
    const float share = (spot.distance - starts_[spot.piece]) / std::max(pieces_[spot.piece].length, 1e-6F);
    return radii_[spot.piece] + (radii_[spot.piece + 1] - radii_[spot.piece]) * std::min(share, 1.F);
}

Route::Middle Route::nearestTo(Vec3 position) const {
    const Spot spot = nearest(position);
    return {pointAt(spot), radiusAt(spot)};
}

inline Route::Spot Route::spotAt(float distance) const {
    if (isClosed_ && (distance < 0 || distance >= length())) distance -= length() * std::floor(distance / length());
    distance = std::clamp(distance, 0.F, length());
    std::size_t piece = milestones_[std::size_t(int(distance * milestonesInMeter_))];
    while (starts_[piece + 1] <= distance && piece + 1 < pieces_.size()) ++piece;
    return {piece, distance};
}

inline Route::Spot Route::nearestOn(std::size_t piece, Vec3 position) const {
    const float along = glm::dot(position - points_[piece], pieces_[piece].direction);
    return {piece, starts_[piece] + std::clamp(along, 0.F, pieces_[piece].length)};
}

Route::Spot Route::nearest(Vec3 position) const {
    Spot best = nearestOn(0, position);
    float least = glm::distance(pointAt(best), position);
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
        const Spot spot = nearestOn(piece, position);
        // Where the route passes twice, rounding must not choose the later pass.
        if (const float distance = glm::distance(pointAt(spot), position); distance < least - 1e-4F) {
            best = spot;
            least = distance;
        }
    }
    return best;
}

inline Route::Spot Route::caughtUp(Spot spot, Vec3 position) const {
    for (std::size_t passed = 0; passed < pieces_.size(); ++passed) {
        spot.distance = std::max(spot.distance, nearestOn(spot.piece, position).distance);
        const bool isLast = spot.piece + 1 == pieces_.size();
        if (spot.distance < starts_[spot.piece + 1] || (isLast && !isClosed_)) break;
        spot = isLast ? Spot{0, 0} : Spot{spot.piece + 1, spot.distance};
    }
    return spot;
}

inline float Route::speedAt(Spot spot, const Follower& follower, float strayed) const {
    const Pace& pace = follower.pace;
    const float toCorner = std::max(starts_[spot.piece + 1] - spot.distance - follower.speed * responseSeconds, 0.F);
    const float room =
        pieces_[spot.piece].endRoom + 2 * Pace::brakingShare * (toCorner + std::max(strayed - radiusAt(spot), 0.F));
    const float allowed = std::min(pace.maxSpeed, std::sqrt(pace.acceleration * room));
    return isClosed_ ? allowed : std::min(allowed, pace.toStopIn(length() - spot.distance + strayed));
}

Route::Guidance Route::guide(const Follower& follower, float lookAhead, float dt, float& progress) const {
    const auto& [position, speed, whim, pace] = follower;
    Spot here = caughtUp(progress == notJoined ? nearest(position) : spotAt(progress), position);
    const Vec3 offset = position - pointAt(here);
    const float wanted = speedAt(here, follower, glm::length(offset));
    const float inSight = starts_[here.piece + 1] - here.distance + pieces_[here.piece].sight;
    const float wantedLead =
        std::max({std::min(std::min(speed, wanted) * lookAhead, inSight), 2 * speed * dt, radiusAt(here) / 4, 0.01F});
    const float lead = isClosed_ ? std::min(wantedLead, length() / 4) : wantedLead;
    const Spot ahead = spotAt(here.distance + lead);

    const float radius = radiusAt(ahead);
    const Vec3 place = across(glm::mix(whim * radius, offset, laneKeeping), pieces_[here.piece].direction);
    Vec3 lane = across(cutTo(place, radius * laneShare), pieces_[ahead.piece].direction);
    if (!isClosed_) lane *= std::min((length() - ahead.distance) / std::max(2 * radius, 1e-6F), 1.F);
    const Vec3 toAim = pointAt(ahead) + lane - position;

    // One that cuts a corner, or meets its aim coming back from a hairpin, never passes the end of its piece.
    if (ahead.piece != here.piece) {
        Spot cut = nearestOn(ahead.piece, position);
        cut.distance = std::min(cut.distance, ahead.distance);
        if (lengthSquared(position - pointAt(cut)) < 0.9F * lengthSquared(offset))
            here = cut;
        else if (lengthSquared(toAim) < 0.1F * lead * lead)
            here = spotAt(here.distance + lead / 2);
    }
    progress = here.distance;
    return {unitOr(toAim, Vec3(0)), wanted, std::min(radius / std::max(speed, 1e-3F), responseSeconds)};
}

}  // namespace covey
