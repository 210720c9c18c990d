#include "core/sim/loop/track_solver.h"

namespace covey {
namespace {

/// A gap in velocity is closed in about this many seconds on either side of the seam.
constexpr double turningSeconds = 1.5;
/// A gap in place is closed mostly within this share of the loop on either side.
constexpr double driftingShare = 0.3;
/// Each iteration takes a speed this share of the way to the recorded one, so that a bird turns round and does not
/// stall.
constexpr float speedKeeping = 0.3F;

TrackWeights fidelityOf(const LoopRecording& recording) {
    const double turning = std::min<double>(turningSeconds, recording.seconds / 8);
    const double drifting = driftingShare * recording.seconds;
    return {1, 1 / (turning * turning), 1 / (turning * turning * drifting * drifting)};
}

CyclicSolver solverOf(const LoopRecording& recording, const TrackWeights& one, const TrackWeights& other) {
    const double squared = double{recording.secondsApart()} * recording.secondsApart();
    return {recording.knots, (one.acceleration + other.acceleration) / (squared * squared),
            (one.velocity + other.velocity) / squared, one.place + other.place};
}

/// One step of the method, for one value. Returns what the least squares are to be pulled toward.
template <class Allow>
Vec3 pulled(Vec3 value, Vec3& excess, const Allow& allow) {
    const Vec3 allowed = allow(value + excess);
    excess += value - allowed;
    return allowed - excess;
}

}  // namespace

TrackStage::TrackStage(const LoopRecording& recording, TrackWeights pullWeights)
    : fidelity(fidelityOf(recording)), pull(pullWeights), solver(solverOf(recording, fidelity, pull)) {}

TrackSolver::TrackSolver(const LoopRecording& recording, const RecordedFlock& flock, LoopTrack& track)
    : pushes(track.size(), Vec3(0)),
      recording_(&recording),
      flock_(&flock),
      track_(&track),
      obstacles_(recording, flock, track),
      axes_(flock.parameters.agent.freeAxes()),
      terms_(track.size()) {
    const float apart = recording.secondsApart();
    const std::size_t last = terms_.size() - 1;
    for (std::size_t at = 0; at <= last; ++at) {
        const Knot& knot = track.knots[at];
        Terms& terms = terms_[at];
        terms.velocity = (track.knots[at + 1].position - knot.position) * axes_ / apart;
        terms.acceleration = at == 0 ? Vec3(0) : (terms.velocity - terms_[at - 1].velocity) / apart;
        const float speed = terms.usualSpeed = glm::length(terms.velocity);
        terms.minSpeed = std::min(knot.minSpeed, speed);
        // The wind may carry it faster than its limit, but a quicker pace may not.
        terms.maxSpeed =
            std::max(knot.maxSpeed, flock.parameters.agent.wind != 0 && !recording.plan->winds.empty() ? speed : 0);
        terms.maxAcceleration =
            std::max(knot.maxAcceleration, flock.exceedsItsLimit ? glm::length(terms.acceleration) : 0);
        if (speed > knot.maxSpeed / 2) steepest_ = std::max(steepest_, std::abs(terms.velocity.y) / speed);
    }
    terms_[0].acceleration = (terms_[1].acceleration + terms_[last].acceleration) / 2.F;
    terms_[0].maxAcceleration = std::max(terms_[1].maxAcceleration, terms_[last].maxAcceleration);
    steepest_ = flock.parameters.agent.plane == Plane::None ? std::max(steepest_, 0.3F) : 1;

    // Near the seam it has the freedom of both ends.
    const float slowest = std::min(terms_[0].minSpeed, terms_[last].minSpeed);
    const float fastest = std::max(terms_[0].maxSpeed, terms_[last].maxSpeed);
    for (std::size_t at = 0; at <= last; ++at) {
        const float change = terms_[at].maxAcceleration / 2 * float(std::min(at, last - at)) * apart;
        terms_[at].minSpeed = std::min(terms_[at].minSpeed, slowest + change);
        terms_[at].maxSpeed = std::max(terms_[at].maxSpeed, fastest - change);
    }
    pin();
}

void TrackSolver::pin() {
    const std::vector<Knot>& knots = track_->knots;
    for (std::size_t at = 0; at < terms_.size(); ++at)
        terms_[at].isPinned = knots[at].isPerched || knots[at].isInShape ||
                              (knots[at].minSpeed == 0 && terms_[at].usualSpeed < 0.01F * knots[at].maxSpeed);
    // It needs time to get from where it ends to where it begins, and so leaves its last place early.
    const float gap = glm::length((knots.back().position - knots.front().position - track_->lap) * axes_);
    if (gap < 1e-4F) return;
    const float speed = std::max(0.6F * knots.back().maxSpeed, 1e-6F);
    const float seconds = gap / speed + 2 * speed / std::max(knots.back().maxAcceleration, 1e-6F) + 1;
    const auto freed = std::size_t(std::min(seconds / recording_->secondsApart(), 0.9F * float(terms_.size())));
    for (Terms& terms : std::span(terms_).last(freed))
        if (std::exchange(terms.isPinned, false)) terms.usualSpeed = -1;
}

void TrackSolver::unpin() {
    for (Terms& terms : terms_) {
        if (std::exchange(terms.isPinned, false)) terms.usualSpeed = -1;
        terms.placeExcess = terms.velocityExcess = terms.accelerationExcess = Vec3(0);
    }
}

void TrackSolver::restartFrom(std::span<const Vec3> points) {
    std::ranges::copy(points, track_->points.begin());
    std::ranges::fill(pushes, Vec3(0));
    obstacles_.forgetDetours();
    unpin();
}

void TrackSolver::stiffen(float factor) {
    for (Terms& terms : terms_)
        for (Vec3* excess : {&terms.placeExcess, &terms.velocityExcess, &terms.accelerationExcess}) *excess /= factor;
}

Vec3 TrackSolver::velocityAt(std::size_t knot) const {
    return (track_->pointAt(std::ptrdiff_t(knot) + 1) - track_->points[knot]) * axes_ / recording_->secondsApart();
}

Vec3 TrackSolver::allowedVelocity(std::size_t knot, Vec3 velocity, Vec3 heading) const {
    const Terms& terms = terms_[knot];
    const float speed = glm::length(velocity);
    const float usual = terms.usualSpeed < 0 ? speed : terms.usualSpeed;
    Vec3 direction = unitOr(velocity + heading * std::max(usual - speed, 0.F), track_->knots[knot].front * axes_);
    if (std::abs(direction.y) > steepest_ && usual > terms.maxSpeed / 2)
        direction = unitOr(across(direction, worldUp), modelFront) * std::sqrt(1 - steepest_ * steepest_) +
                    worldUp * std::copysign(steepest_, direction.y);
    // A little inside the limit, which it comes to only slowly.
    return direction *
           std::min(std::max(glm::mix(speed, usual, speedKeeping), terms.minSpeed), 0.995F * terms.maxSpeed);
}

void TrackSolver::iterate(const TrackStage& stage, std::span<const Vec3> headings) {
    const std::size_t knots = terms_.size();
    const float apart = recording_->secondsApart();
    const bool isPulled = stage.pull.place > 0;
    const auto [accelerationWeight, velocityWeight, placeWeight] = stage.fidelity;
    // The unknowns are the points less their share of the lap, which are on a ring.
    const Vec3 lapStep = track_->lap / float(knots);
    static thread_local std::vector<glm::dvec3> sums;
    sums.assign(knots, glm::dvec3(0));
    Vec3 earlier = velocityAt(knots - 1);
    for (std::size_t at = 0; at < knots; ++at) {
        Terms& terms = terms_[at];
        const Vec3 recorded = track_->knots[at].position;
        const Vec3 ramp = lapStep * float(at);
        glm::dvec3 place = glm::dvec3(recorded - ramp) * placeWeight + glm::dvec3(pushes[at]);
        glm::dvec3 velocity = glm::dvec3(terms.velocity - lapStep / apart) * velocityWeight;
        glm::dvec3 acceleration = glm::dvec3(terms.acceleration) * accelerationWeight;
        if (isPulled) {
            const Vec3 now = velocityAt(at);
            const auto allowPlace = [&](Vec3 point) {
                return terms.isPinned ? recorded : obstacles_.allowed(at, point);
            };
            const auto allowVelocity = [&](Vec3 wanted) { return allowedVelocity(at, wanted, headings[at]); };
            const auto allowAcceleration = [&](Vec3 wanted) { return cutTo(wanted, terms.maxAcceleration); };
            place += glm::dvec3(pulled(track_->points[at], terms.placeExcess, allowPlace) - ramp) * stage.pull.place;
            velocity +=
                glm::dvec3(pulled(now, terms.velocityExcess, allowVelocity) - lapStep / apart) * stage.pull.velocity;
            acceleration += glm::dvec3(pulled((now - std::exchange(earlier, now)) / apart, terms.accelerationExcess,
                                              allowAcceleration)) *
                            stage.pull.acceleration;
        }
        velocity /= apart;
        acceleration /= double{apart} * apart;
        sums[at == 0 ? knots - 1 : at - 1] += acceleration;
        sums[at] += place - velocity - 2.0 * acceleration;
        sums[at + 1 == knots ? 0 : at + 1] += velocity + acceleration;
    }
    stage.solver.solve(sums);
    for (std::size_t at = 0; at < knots; ++at) {
        const Vec3 recorded = track_->knots[at].position;
        const Vec3 solved = Vec3(sums[at]) + lapStep * float(at);
        // One that is all but on its perch sits still.
        const bool sits = isPulled && terms_[at].isPinned && lengthSquared(solved - recorded) < 1e-6F;
        track_->points[at] = sits ? recorded : solved * axes_ + recorded * (1.F - axes_);
    }
}

TrackSolver::Peaks TrackSolver::peaks() const {
    constexpr float least = 1e-3F;
    Peaks peaks;
    Vec3 earlier = velocityAt(terms_.size() - 1);
    for (std::size_t at = 0; at < terms_.size(); ++at) {
        const Vec3 velocity = velocityAt(at);
        const float acceleration =
            glm::distance(velocity, std::exchange(earlier, velocity)) / recording_->secondsApart();
        peaks.speed = std::max(peaks.speed, glm::length(velocity) / std::max(terms_[at].maxSpeed, least));
        peaks.slowness = std::max(peaks.slowness, terms_[at].minSpeed / std::max(glm::length(velocity), least));
        peaks.acceleration = std::max(peaks.acceleration, acceleration / std::max(terms_[at].maxAcceleration, least));
    }
    return peaks;
}

bool TrackSolver::putOnGround() {
    const std::optional<Gait>& gait = flock_->parameters.walking;
    if (!gait) return true;
    const float reach = gait->waist(track_->radius) + flock_->parameters.agent.maxSpeed * recording_->secondsApart();
    // The middle of the loop is where it has been moved least.
    const std::size_t knots = track_->size();
    float height = track_->points[knots / 2].y - track_->radius;
    for (std::size_t step = 0; step <= knots; ++step) {
        const std::size_t at = (knots / 2 + step) % knots;
        Vec3& point = track_->points[at];
        const Vec3 from(flock_->wrapped(point).x, height + reach, flock_->wrapped(point).z);
        const Vec3 down = worldUp * (-2 * reach);
        float found = height - reach <= 0 && height >= 0 ? 0 : -everywhere;
        recording_->obstacles[at].forEach(Aabb::around(from, from + down), [&](const PlacedObstacle& obstacle) {
            if (const std::optional<Solid::Hit> hit = obstacle.sweep(from, down))
                found = std::max(found, from.y + down.y * hit->share);
        });
        if (found == -everywhere || (step == knots && std::abs(found + track_->radius - point.y) > 1e-3F)) return false;
        height = found;
        point.y = height + track_->radius;
    }
    return true;
}

}  // namespace covey
