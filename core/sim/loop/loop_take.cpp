#include "core/sim/loop/loop_take.h"

#include "core/base/math/rotation.h"

namespace covey {
namespace {

/// A member's body at a knot.
struct BodyKnot {
    Vec3 front{0, 0, 1};
    Vec3 up{0, 1, 0};
    std::uint16_t state = 0;
    bool isPerched = false;
};

/// Mixes each knot's `part` with its two neighbors', by `share(knot)`.
template <class Share>
void smoothRing(std::vector<BodyKnot>& bodies, Vec3 BodyKnot::* part, int passes, const Share& share) {
    for (int pass = 0; pass < passes; ++pass) {
        const std::vector<BodyKnot> was = bodies;
        for (std::size_t at = 0; at < was.size(); ++at) {
            const Vec3 beside =
                (was[(at + was.size() - 1) % was.size()].*part + was[(at + 1) % was.size()].*part) / 2.F;
            bodies[at].*part = unitOr(glm::mix(was[at].*part, beside, share(at)), was[at].*part);
        }
    }
}

std::vector<BodyKnot> bodiesOf(const RecordedFlock& flock, const LoopTrack& track, float apart) {
    // As in SteeredLocomotion. Wings bank as far as the turn takes.
    const float steepestLean = flock.flies ? 4 : 1.4F;
    const Agent& agent = flock.parameters.agent;
    const float banking = agent.plane != Plane::None ? 0 : (flock.flies ? 1 : agent.banking) / earthGravity;
    const std::size_t knots = track.size();
    std::vector<BodyKnot> bodies(knots);
    for (std::size_t at = 0; at < knots; ++at) {
        const Knot& knot = track.knots[at];
        const Vec3 ahead = track.pointAt(std::ptrdiff_t(at) + 1) - track.points[at];
        const Vec3 behind = track.points[at] - track.pointAt(std::ptrdiff_t(at) - 1);
        const Vec3 velocity = (ahead + behind) * agent.freeAxes() / (2 * apart);
        const std::size_t earlier = std::max<std::size_t>(at, 1) - 1;
        const Vec3 recorded = (track.knots[at + 1].position - track.knots[earlier].position) * agent.freeAxes() /
                              (float(at + 1 - earlier) * apart);
        // It points as it did, and is turned by as much as its way has been.
        const Vec3 front = unitOr(
            knot.front * std::max(glm::length(recorded), 0.05F * knot.maxSpeed) + velocity - recorded, knot.front);
        const Vec3 pull = across(across((ahead - behind) / (apart * apart), front), worldUp);
        bodies[at] = {front, glm::normalize(agent.levelUp() + cutTo(pull * banking, steepestLean)), knot.state,
                      knot.isPerched && glm::distance(track.points[at], knot.position) < track.radius / 4};
    }
    const float seamKnots = std::min(0.75F / apart, float(knots) / 4);
    smoothRing(bodies, &BodyKnot::up, 4, [](std::size_t /*knot*/) { return 0.5F; });
    smoothRing(bodies, &BodyKnot::front, 12, [&](std::size_t knot) {
        return 0.5F * std::max(1 - float(std::min(knot, knots - knot)) / seamKnots, 0.F);
    });
    return bodies;
}

class LoopTake : public Take {
public:
    LoopTake(const LoopRecording& recording, const RecordedFlock& flock, const ResolvedEntity& entity)
        : period_(recording.period),
          knotsInTick_(double(recording.knots) / double(recording.period)),
          tickRate_(float(recording.plan->scene().settings.tickRate)),
          bounds_{.boundsCenter = flock.boundsCenter, .wrapSize = flock.wrapSize} {
        for (const State& state : statesOf(entity)) track_.states.push_back(state.id);
        for (const LoopTrack& track : flock.tracks) {
            LoopTrack kept{.index = track.index, .points = track.points, .lap = track.lap};
            members_.push_back({std::move(kept), bodiesOf(flock, track, recording.secondsApart())});
        }
    }

    const CacheTrack& track() const override { return track_; }

    std::optional<Problem> read(std::int64_t tick, std::vector<MemberRow>& rows) const override {
        const double time = double((tick % period_ + period_) % period_) * knotsInTick_;
        const auto knot = std::size_t(time);
        const glm::vec4 weights = splineWeights(time - double(knot));
        rows.clear();
        for (const auto& [track, bodies] : members_) {
            Vec3 front(0);
            Vec3 up(0);
            for (std::size_t at = 0; at < 4; ++at) {
                const BodyKnot& body = bodies[(knot + bodies.size() - 1 + at) % bodies.size()];
                front += body.front * weights[int(at)];
                up += body.up * weights[int(at)];
            }
            front = unitOr(front, modelFront);
            const BodyKnot& nearest = bodies[std::size_t(std::llround(time)) % bodies.size()];
            const Vec3 point = track.positionAt(time);
            const Vec3 position = bounds_.wrapped(point);
            const Vec3 velocity = velocityOf(track, time - knotsInTick_ / 2);
            const bool hasWrapped = bounds_.wrapSize != Vec3(0) &&
                                    glm::distance(bounds_.wrapped(track.positionAt(time - knotsInTick_)), position) >
                                        2 * glm::length(velocity) / tickRate_ + 1e-3F;
            rows.push_back({.index = track.index,
                            .position = position,
                            .velocity = velocity,
                            .rotation = quaternionOf(
                                AffineTransform::facing({}, front, unitOr(across(up, front), anyPerpendicular(front)))),
                            .flags = std::uint8_t((nearest.isPerched ? MemberRow::Perched : 0) |
                                                  (hasWrapped ? MemberRow::Jumped : 0)),
                            .state = std::uint16_t(nearest.state + 1)});
        }
        return std::nullopt;
    }

private:
    struct Member {
        LoopTrack track;
        std::vector<BodyKnot> bodies;
    };

    /// The spline's derivative, which is a quadratic spline of its points' differences.
    Vec3 velocityOf(const LoopTrack& track, double time) const {
        const auto knot = std::ptrdiff_t(std::floor(time));
        const auto share = float(time - double(knot));
        const auto stepAt = [&](std::ptrdiff_t from) { return track.pointAt(from + 1) - track.pointAt(from); };
        const Vec3 middle = stepAt(knot);
        return (middle + ((stepAt(knot - 1) - middle) * ((1 - share) * (1 - share)) +
                          (stepAt(knot + 1) - middle) * (share * share)) /
                             2.F) *
               float(knotsInTick_ * tickRate_);
    }

    CacheTrack track_;
    std::int64_t period_;
    double knotsInTick_;
    float tickRate_;
    RecordedFlock bounds_;  ///< Only for its wrapping.
    std::vector<Member> members_;
};

}  // namespace

std::shared_ptr<const Take> makeLoopTake(const LoopRecording& recording, const RecordedFlock& flock,
                                         const ResolvedEntity& entity) {
    return std::make_shared<const LoopTake>(recording, flock, entity);
}

}  // namespace covey
