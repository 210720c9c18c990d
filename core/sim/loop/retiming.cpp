#include "core/sim/loop/retiming.h"

#include "core/sim/loop/loop_recorder.h"

namespace covey {
namespace {

/// A gap in velocity counts as much as the gap in place that it would open in this many seconds.
constexpr float velocitySeconds = 2;
/// A change of pace counts as much as this share of the distance that it adds or saves.
constexpr float paceShare = 0.25F;

Vec3 stepAt(const LoopTrack& track, std::size_t knot) {
    const std::size_t from = std::min(knot, track.knots.size() - 2);
    return track.knots[from + 1].position - track.knots[from].position;
}

/// The knots at which the loop may end, and for each what it would cost, in square meters.
class EndCosts {
public:
    EndCosts(const LoopRecording& recording, const RecordedFlock& flock, const LoopTrack& track) : EndCosts(recording) {
        const std::size_t knots = recording.knots;
        const float apart = recording.secondsApart();
        float length = 0;
        float longest = 0;
        float shortest = 0;
        for (std::size_t knot = 0; knot < knots; ++knot) {
            const float step = glm::length(stepAt(track, knot));
            length += step;
            longest += std::max(track.knots[knot].maxSpeed * apart, step);
            shortest += std::min(track.knots[knot].minSpeed * apart, step);
        }
        for (std::size_t at = 0; at < costs_.size(); ++at) {
            const std::size_t end = first_ + at;
            const float added = length * (float(end) / float(knots) - 1);
            if (end >= track.knots.size()) {
                costs_[at] = std::numeric_limits<double>::infinity();
                continue;
            }
            const Vec3 gap = flock.wrapped(flock.boundsCenter + track.knots[end].position - track.knots[0].position) -
                             flock.boundsCenter;
            const Vec3 swerve = (stepAt(track, end) - stepAt(track, 0)) * (velocitySeconds / apart);
            // What its limits do not allow would have to be cut off its way.
            const float excess = std::max({length + added - longest, shortest - length - added, 0.F});
            costs_[at] = lengthSquared(gap) + lengthSquared(swerve) + paceShare * paceShare * added * added +
                         4 * excess * excess;
        }
    }
    explicit EndCosts(const LoopRecording& recording)
        : knots_(recording.knots),
          first_(knots_ - std::size_t(mostRetiming * double(knots_))),
          costs_(2 * (knots_ - first_) + 1) {}

    void add(const EndCosts& other) { std::ranges::transform(costs_, other.costs_, costs_.begin(), std::plus()); }
    /// Whoever goes straight on would end nearer for going slower, so the pace changes only for a far better end.
    std::size_t best() const {
        const auto least = std::ranges::min_element(costs_);
        return *least < 0.4 * costs_[knots_ - first_] ? first_ + std::size_t(least - costs_.begin()) : knots_;
    }
    double least() const { return costs_[best() - first_]; }

private:
    std::size_t knots_;
    std::size_t first_;
    std::vector<double> costs_;
};

void measureFlock(const LoopRecording& recording, RecordedFlock& flock) {
    double spacing = 0;
    double order = 0;
    for (std::size_t knot = 0; knot < recording.knots; ++knot) {
        glm::dvec3 headings(0);
        for (const LoopTrack& track : flock.tracks) {
            spacing += track.knots[knot].spacing;
            headings += unitOr(stepAt(track, knot), Vec3(0));
        }
        order += glm::length(headings);
    }
    flock.spacing = float(spacing / double(recording.knots * flock.tracks.size()));
    flock.order = float(order / double(recording.knots * flock.tracks.size()));
}

void stretch(const RecordedFlock& flock, std::size_t knots, std::size_t end, LoopTrack& track) {
    std::vector<Knot> stretched(knots + 1);
    for (std::size_t knot = 0; knot <= knots; ++knot) {
        const std::size_t from = knot * end / knots;
        const float share = float(knot * end % knots) / float(knots);
        stretched[knot] = track.knots[from + (share < 0.5F ? 0 : 1)];
        if (share == 0) continue;
        // A Catmull-Rom spline, since straight pieces would leave a beat in its acceleration.
        const Vec3 chord = stepAt(track, from);
        const Vec3 bow = glm::mix(stepAt(track, std::max<std::size_t>(from, 1) - 1) - chord,
                                  chord - stepAt(track, from + 1), share) /
                         2.F;
        stretched[knot].position =
            track.knots[from].position + (chord == Vec3(0) ? chord : chord * share + bow * (share * (1 - share)));
    }
    track.knots = std::move(stretched);
    const Vec3 gap = track.knots.back().position - track.knots.front().position;
    track.lap = glm::round(gap / glm::max(flock.wrapSize, 1e-9F)) * flock.wrapSize;
    track.points.resize(knots);
    std::ranges::transform(std::span(track.knots).first(knots), track.points.begin(), &Knot::position);
}

}  // namespace

void retime(LoopRecording& recording) {
    // Members go round circuits of their own if their own ends are this much better than a common one.
    constexpr double circuitShare = 0.3;
    EndCosts common(recording);
    std::vector<std::vector<std::size_t>> ownEnds(recording.flocks.size());
    bool keepsTime = false;
    for (std::size_t at = 0; at < recording.flocks.size(); ++at) {
        RecordedFlock& flock = recording.flocks[at];
        if (!flock.refusal.empty() || flock.tracks.empty()) continue;
        measureFlock(recording, flock);
        // Keys, and a mind without a body, have their moments.
        keepsTime |= flock.hasKeys || !flock.hasBodies;
        EndCosts together(recording);
        double apart = 0;
        for (const LoopTrack& track : flock.tracks) {
            const EndCosts own(recording, flock, track);
            together.add(own);
            apart += own.least();
            ownEnds[at].push_back(own.best());
        }
        if (apart < circuitShare * together.least() && !flock.hasKeys && !flock.parameters.walking) continue;
        ownEnds[at].clear();
        common.add(together);
    }
    for (std::size_t at = 0; at < recording.flocks.size(); ++at) {
        RecordedFlock& flock = recording.flocks[at];
        if (!flock.refusal.empty() || flock.tracks.empty()) continue;
        const std::size_t shared = keepsTime ? recording.knots : common.best();
        std::size_t sum = 0;
        for (std::size_t track = 0; track < flock.tracks.size(); ++track) {
            const std::size_t end = ownEnds[at].empty() ? shared : ownEnds[at][track];
            stretch(flock, recording.knots, end, flock.tracks[track]);
            sum += end;
        }
        flock.seam.pace = float(double(sum) / double(recording.knots * flock.tracks.size()));
    }
}

}  // namespace covey
