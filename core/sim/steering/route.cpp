#include "core/sim/steering/route.h"

#include <algorithm>

#include "core/sim/steering/response.h"

namespace covey {
namespace {

// Shares of the acceleration that plans count on; the rest is for corrections and other goals.
constexpr float turningShare = 0.7F;
constexpr float brakingShare = 0.5F;
/// Followers keep their own place across this much of the corridor, so a flock stays a flock and not a queue.
constexpr float laneShare = 0.7F;
/// How much of its present place a follower aims to keep; the rest goes to its whim.
constexpr float laneKeeping = 0.7F;

}  // namespace

Route::Route(std::vector<Vec3> line, bool isClosed, float radius, const Agent& agent, float weight)
    : points_(std::move(line)), isClosed_(isClosed), radius_(radius), maxSpeed_(agent.maxSpeed) {
    points_.erase(
        std::unique(points_.begin(), points_.end(), [](Vec3 a, Vec3 b) { return lengthSquared(a - b) < 1e-12F; }),
        points_.end());
    if (points_.empty()) return;
    // A single point is a route of no length, whose end can still be reached.
    if (points_.size() == 1) {
        points_.push_back(points_.front());
        isClosed_ = false;
    }
    starts_.push_back(0);
    for (std::size_t i = 0; i + 1 < points_.size(); ++i) {
        const Vec3 step = points_[i + 1] - points_[i];
        pieces_.push_back({unitOr(step, Vec3(0)), glm::length(step), maxSpeed_ * maxSpeed_});
        starts_.push_back(starts_.back() + pieces_.back().length);
    }
    const float agility = std::clamp(std::abs(weight) / agent.mass, 0.05F, 1.F);
    braking_ = brakingShare * agility * agent.maxAcceleration;
    arrivalTime_ = 4 * responseSeconds / agility;
    limitSpeeds(turningShare * agility * agent.maxAcceleration);
}

void Route::limitSpeeds(float turning) {
    // A bend is measured over the corridor's width, within which an agent is free to round it.
    const float span = std::min(std::max(2 * radius_, 0.2F), length() / 4);
    const std::size_t corners = pieces_.size() - (isClosed_ ? 0 : 1);
    for (std::size_t i = 0; i < corners; ++i) {
        const Vec3 in = unitOr(points_[i + 1] - pointAt(spotAt(starts_[i + 1] - span)), Vec3(0));
        const Vec3 out = unitOr(pointAt(spotAt(starts_[i + 1] + span)) - points_[i + 1], Vec3(0));
        const float bendRadius = span / std::max(glm::distance(in, out), 1e-6F);
        pieces_[i].endSpeedSquared = std::min(pieces_[i].endSpeedSquared, turning * bendRadius);
    }
    // Backward, so that each corner leaves room to brake for the next; twice round if it is closed.
    for (std::size_t step = (isClosed_ ? 2 : 1) * pieces_.size() - 1; step > 0; --step) {
        const Piece& next = pieces_[step % pieces_.size()];
        float& limit = pieces_[(step - 1) % pieces_.size()].endSpeedSquared;
        limit = std::min(limit, next.endSpeedSquared + 2 * braking_ * next.length);
    }
}

Route::Spot Route::spotAt(float distance) const {
    if (isClosed_) distance -= length() * std::floor(distance / length());
    distance = std::clamp(distance, 0.F, length());
    const auto after = std::upper_bound(starts_.begin() + 1, starts_.end() - 1, distance);
    return {std::size_t(after - starts_.begin()) - 1, distance};
}

Route::Spot Route::nearestOn(std::size_t piece, Vec3 position) const {
    const float along = glm::dot(position - points_[piece], pieces_[piece].direction);
    return {piece, starts_[piece] + std::clamp(along, 0.F, pieces_[piece].length)};
}

Route::Spot Route::nearest(Vec3 position) const {
    Spot best = nearestOn(0, position);
    float least = glm::distance(pointAt(best), position);
    for (std::size_t piece = 1; piece < pieces_.size(); ++piece) {
        const Spot spot = nearestOn(piece, position);
        // Where the route passes twice, rounding must not choose the later pass.
        if (const float distance = glm::distance(pointAt(spot), position); distance < least - 1e-4F) {
            best = spot;
            least = distance;
        }
    }
    return best;
}

Route::Spot Route::caughtUp(Spot spot, Vec3 position) const {
    for (std::size_t passed = 0; passed < pieces_.size(); ++passed) {
        spot.distance = std::max(spot.distance, nearestOn(spot.piece, position).distance);
        const bool isLast = spot.piece + 1 == pieces_.size();
        if (spot.distance < starts_[spot.piece + 1] || (isLast && !isClosed_)) break;
        spot = isLast ? Spot{0, 0} : Spot{spot.piece + 1, spot.distance};
    }
    return spot;
}

float Route::speedAt(Spot spot, float speed, float strayed) const {
    const float toCorner = std::max(starts_[spot.piece + 1] - spot.distance - speed * responseSeconds, 0.F);
    const float room = toCorner + std::max(strayed - radius_, 0.F);
    const float allowed = std::min(maxSpeed_, std::sqrt(pieces_[spot.piece].endSpeedSquared + 2 * braking_ * room));
    if (isClosed_) return allowed;
    // Steady braking far from the end, easing into a speed in proportion to what is left.
    const float ease = braking_ * arrivalTime_;
    return std::min(allowed, std::sqrt(2 * braking_ * (length() - spot.distance + strayed) + ease * ease) - ease);
}

Route::Guidance Route::guide(Vec3 position, float speed, Vec3 whim, float lookAhead, float dt, float& progress) const {
    Spot here = caughtUp(progress == notJoined ? nearest(position) : spotAt(progress), position);
    const Vec3 offset = position - pointAt(here);
    const float wanted = speedAt(here, speed, glm::length(offset));
    const float wantedLead = std::max({std::min(speed, wanted) * lookAhead, 2 * speed * dt, radius_ / 4, 0.01F});
    const float lead = isClosed_ ? std::min(wantedLead, length() / 4) : wantedLead;
    const Spot ahead = spotAt(here.distance + lead);

    const Vec3 place = across(glm::mix(whim * radius_, offset, laneKeeping), pieces_[here.piece].direction);
    Vec3 lane = across(cutTo(place, radius_ * laneShare), pieces_[ahead.piece].direction);
    if (!isClosed_) lane *= std::min((length() - ahead.distance) / std::max(2 * radius_, 1e-6F), 1.F);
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
    return {unitOr(toAim, Vec3(0)), wanted};
}

}  // namespace covey
