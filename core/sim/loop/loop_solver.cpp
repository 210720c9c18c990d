#include "core/sim/loop/loop_solver.h"

#include <fmt/format.h>

#include "core/base/sort.h"
#include "core/sim/spatial/point_tree.h"

namespace covey {
namespace {

constexpr TrackWeights togetherPull{1, 12, 30};
constexpr float stiffening = 8;
/// How hard two that are too near are pushed apart, and one that is too far is drawn in, as the weight of a place.
constexpr float repulsion = 20;
constexpr float attraction = 2;
/// Neighbors are looked at in every so many knots, and iterations.
constexpr std::size_t knotStride = 2;
constexpr int iterationStride = 2;

}  // namespace

LoopSolver::LoopSolver(LoopRecording& recording)
    : recording_(&recording),
      first_(recording, {}),
      together_(recording, togetherPull),
      alone_(recording, {togetherPull.acceleration * stiffening, togetherPull.velocity * stiffening,
                         togetherPull.place * stiffening}),
      sums_(recording.flocks.size(), std::vector<Sums>(recording.knots)),
      headings_(recording.flocks.size(), std::vector<Vec3>(recording.knots, Vec3(0))),
      alignment_(recording.flocks.size()) {
    for (std::size_t at = 0; at < recording.flocks.size(); ++at)
        if (RecordedFlock& flock = recording.flocks[at]; flock.hasBodies && flock.refusal.empty())
            for (LoopTrack& track : flock.tracks) tracks_.push_back({at, &track, TrackSolver(recording, flock, track)});
}

double LoopSolver::shareDone() const {
    return 0.7 * iteration_ / (iterations + 1) + 0.3 * double(finished_) / double(tracks_.size() + 1);
}

void LoopSolver::step(Workers& workers) {
    constexpr int iterationsBetweenDetours = 6;
    constexpr std::size_t finishedInStep = 64;
    if (iteration_ <= iterations) {
        if (iteration_ % iterationStride == 1) {
            surveyNeighbors(workers);
            adjustAlignment();
        }
        workers.forEach(tracks_.size(), [&](std::size_t at, std::size_t /*thread*/) {
            Entry& entry = tracks_[at];
            if (iteration_ % iterationsBetweenDetours == 3) entry.solver.planDetours();
            entry.solver.iterate(iteration_ == 0 ? first_ : together_, headings_[entry.flock]);
        });
        ++iteration_;
    } else if (finished_ < tracks_.size()) {
        const std::span some =
            std::span(tracks_).subspan(finished_, std::min(finishedInStep, tracks_.size() - finished_));
        workers.forEach(some.size(), [&](std::size_t at, std::size_t /*thread*/) { finish(some[at]); });
        finished_ += some.size();
    } else {
        rescueStuck(workers);
        measure(workers);
    }
}

void LoopSolver::surveyNeighbors(Workers& workers) {
    const std::size_t looks = (recording_->knots + knotStride - 1) / knotStride;
    const auto tasks = std::min(std::size_t(workers.threads()) * 4, looks);
    workers.forEach(tasks, [&](std::size_t task, std::size_t /*thread*/) {
        Workers alone(1);
        for (std::size_t look = task * looks / tasks; look < (task + 1) * looks / tasks; ++look)
            surveyKnot(look * knotStride, alone);
    });
}

LoopSolver::Means LoopSolver::meansOf(std::size_t flock) const {
    Means means;
    double samples = 0;
    for (std::size_t knot = 0; knot < recording_->knots; knot += knotStride) {
        means.spacing += sums_[flock][knot].spacing;
        means.order += glm::length(sums_[flock][knot].headings);
        samples += double(std::max<std::size_t>(recording_->flocks[flock].tracks.size(), 1));
    }
    return {means.spacing / samples, means.order / samples};
}

void LoopSolver::adjustAlignment() {
    for (std::size_t at = 0; at < alignment_.size(); ++at) {
        const float order = recording_->flocks[at].order;
        alignment_[at] = std::clamp(alignment_[at] + order - float(meansOf(at).order), 0.F, order);
    }
}

void LoopSolver::surveyKnot(std::size_t knot, Workers& alone) {
    constexpr std::size_t neighbors = 4;
    const std::size_t end = std::min(knot + knotStride, recording_->knots);
    PointTree tree;
    for (std::uint32_t at = 0; at < tracks_.size(); ++at)
        tree.points().push_back(
            {recording_->flocks[tracks_[at].flock].wrapped(tracks_[at].track->points[knot]), at, {0, at}});
    tree.build(true, alone);
    for (std::vector<Sums>& sums : sums_) sums[knot] = {};
    for (Entry& own : tracks_) {
        const RecordedFlock& flock = recording_->flocks[own.flock];
        const Vec3 position = flock.wrapped(own.track->points[knot]);
        NearestList nearest(neighbors, everywhere);
        tree.search(position, nearest, [&](const QueryHit& hit) {
            const Entry& other = tracks_[hit.slot];
            return &other != &own &&
                   (other.flock == own.flock ||
                    (flock.parameters.agent.solid && recording_->flocks[other.flock].parameters.agent.solid));
        });
        Vec3 push(0);
        for (const NearestList::Entry& near : nearest.entries()) push += pushBetween(own, tracks_[near.slot], knot);
        Sums& sums = sums_[own.flock][knot];
        sums.headings += unitOr(own.solver.velocityAt(knot), Vec3(0));
        const auto mate = std::ranges::find(nearest.entries(), own.flock,
                                            [&](const NearestList::Entry& near) { return tracks_[near.slot].flock; });
        const float usual = own.track->knots[knot].spacing;
        sums.spacing += mate == nearest.entries().end() ? usual : std::sqrt(mate->squared);
        if (mate != nearest.entries().end()) {
            const Vec3 toward = flock.wrapped(tracks_[mate->slot].track->points[knot]) - position;
            push += unitOr(toward, Vec3(0)) * (attraction * std::clamp(glm::length(toward) - 1.2F * usual, 0.F, usual));
        }
        std::fill(own.solver.pushes.begin() + std::ptrdiff_t(knot), own.solver.pushes.begin() + std::ptrdiff_t(end),
                  push);
    }
    for (std::size_t at = 0; at < sums_.size(); ++at)
        for (std::size_t near = knot; near < end; ++near)
            headings_[at][near] = unitOr(Vec3(sums_[at][knot].headings), Vec3(0)) * alignment_[at];
}

Vec3 LoopSolver::pushBetween(const Entry& own, const Entry& other, std::size_t knot) const {
    const RecordedFlock& ownFlock = recording_->flocks[own.flock];
    const RecordedFlock& otherFlock = recording_->flocks[other.flock];
    // No two were nearer than this, so where nothing has moved nothing is pushed.
    const auto [less, more] = std::minmax(own.track->knots[knot].spacing, other.track->knots[knot].spacing);
    float wanted = own.flock == other.flock ? std::min((less + more) / 2, 1.5F * less) : 0;
    if (ownFlock.parameters.agent.solid && otherFlock.parameters.agent.solid)
        wanted = std::max(wanted, 1.2F * (own.track->radius + other.track->radius));
    // They may pass each other between two knots.
    const Vec3 offset = ownFlock.wrapped(own.track->points[knot]) - otherFlock.wrapped(other.track->points[knot]);
    const Vec3 parting = own.solver.velocityAt(knot) - other.solver.velocityAt(knot);
    const float reach = float(knotStride) * recording_->secondsApart() / 2;
    const Vec3 closest =
        offset + parting * std::clamp(-glm::dot(offset, parting) / (lengthSquared(parting) + 1e-9F), -reach, reach);
    const float overlap = wanted - glm::length(closest);
    return overlap > 0 ? unitOr(closest, {&own < &other ? 1 : -1, 0, 0}) * (repulsion * overlap) : Vec3(0);
}

void LoopSolver::finish(Entry& entry) const {
    constexpr int iterationsInRound = 10;
    constexpr int roundsInAttempt = 60;
    TrackSolver& solver = entry.solver;
    solver.stiffen(stiffening);
    for (int round = 0; round < 2 * roundsInAttempt; ++round) {
        const auto [speed, acceleration, slowness] = solver.peaks();
        if (round > 0 && speed <= 1 && acceleration <= 1.1F && slowness <= 1.03F && !solver.obstacles().firstHit(0.9F))
            break;
        if (round == roundsInAttempt) {
            if (refusalOf(entry).empty()) break;
            solver.unpin();
        }
        solver.planDetours();
        for (int iteration = 0; iteration < iterationsInRound; ++iteration)
            solver.iterate(alone_, headings_[entry.flock]);
    }
    entry.refusal = refusalOf(entry);
    if (entry.refusal.empty() && !solver.putOnGround())
        entry.refusal =
            fmt::format("member {} would have to leave the floor to get back to its start", entry.track->index);
}

void LoopSolver::rescueStuck(Workers& workers) {
    constexpr std::size_t attempts = 4;
    std::vector<Entry*> stuck;
    std::vector<const Entry*> closed;
    for (Entry& entry : tracks_) entry.refusal.empty() ? closed.push_back(&entry) : stuck.push_back(&entry);
    // If many are stuck, it is not for a poor start.
    if (stuck.size() > 8 + tracks_.size() / 20) return;
    workers.forEach(stuck.size(), [&](std::size_t at, std::size_t /*thread*/) {
        Entry& entry = *stuck[at];
        std::vector<std::pair<double, const Entry*>> mates;
        for (const Entry* mate : closed) {
            if (mate->flock != entry.flock || mate->track->lap != entry.track->lap) continue;
            double apart = 0;
            for (std::size_t knot = 0; knot < recording_->knots; ++knot)
                apart += lengthSquared(mate->track->points[knot] - entry.track->knots[knot].position);
            mates.emplace_back(apart, mate);
        }
        sortRange(mates);
        for (std::size_t next = 0; next < std::min(mates.size(), attempts) && !entry.refusal.empty(); ++next) {
            entry.solver.restartFrom(mates[next].second->track->points);
            finish(entry);
        }
    });
}

std::string LoopSolver::refusalOf(Entry& entry) const {
    const TrackSolver::Peaks peaks = entry.solver.peaks();
    const std::uint32_t index = entry.track->index;
    if (const std::optional<TrackObstacles::Hit> hit = entry.solver.obstacles().firstHit(0))
        return fmt::format(R"(member {} would pass through "{}" at {:.1f} s to get back to its start)", index,
                           recording_->plan->scene().entities[hit->obstacle].label, hit->seconds);
    if (peaks.speed > 1.02F)
        return fmt::format("member {} would need {:.0f}% of its top speed to get back to its start", index,
                           100 * peaks.speed);
    if (peaks.acceleration > 1.4F)
        return fmt::format("member {} would need {:.0f}% of its acceleration to get back to its start", index,
                           100 * peaks.acceleration);
    if (peaks.slowness > 2)
        return fmt::format("member {} would have to slow to under half its least speed to get back to its start",
                           index);
    return {};
}

void LoopSolver::measure(Workers& workers) {
    surveyNeighbors(workers);
    for (const Entry& entry : tracks_) {
        RecordedFlock& flock = recording_->flocks[entry.flock];
        if (flock.refusal.empty() && !entry.refusal.empty())
            flock.refusal = entry.refusal + "; try a longer duration or another seed, or keep it nearer with bounds";
        const TrackSolver::Peaks peaks = entry.solver.peaks();
        flock.seam.speed = std::max(flock.seam.speed, peaks.speed);
        flock.seam.acceleration = std::max(flock.seam.acceleration, peaks.acceleration);
        double shift = 0;
        for (std::size_t knot = 0; knot < recording_->knots; ++knot)
            shift += glm::distance(entry.track->points[knot], entry.track->knots[knot].position);
        flock.seam.shift += float(shift / double(recording_->knots * flock.tracks.size()));
    }
    for (std::size_t at = 0; at < sums_.size(); ++at) {
        RecordedFlock& flock = recording_->flocks[at];
        if (flock.tracks.size() < 2) continue;
        const Means means = meansOf(at);
        if (flock.spacing > 0) flock.seam.spacing = float(means.spacing / flock.spacing);
        if (flock.order > 0) flock.seam.order = float(means.order / flock.order);
    }
    isMeasured_ = true;
}

}  // namespace covey
