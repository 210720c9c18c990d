#include "core/sim/loop/loop_recorder.h"

#include <fmt/format.h>

#include "core/base/workers.h"
#include "core/sim/context/solids_in_place.h"
#include "core/sim/slot_finder.h"
#include "core/sim/spatial/point_tree.h"

namespace covey {
namespace {

/// A spline through these smooths away what is quicker than about a fifth of a second.
constexpr double knotsInSecond = 12;

Knot knotOf(const Flock& flock, std::size_t slot, float blend, Vec3 unwrapping) {
    const std::size_t state = flock.plan->stateOf(flock.now, slot);
    const StateLimits& limits = flock.parameters.limits[state];
    const Vec3 now = flock.now[Members::Position][slot];
    const Vec3 velocity = flock.now[Members::Velocity][slot];
    const Vec3 step = flock.jumped[slot] != 0 ? Vec3(0) : now - flock.before[Members::Position][slot];
    const std::optional<Column<Perch>>& perch = flock.plan->columns.perch;
    // A least speed and a limit on turning together limit how hard it can swerve.
    const float swerve = limits.minSpeed > 0 && limits.turnRate < everywhere
                             ? std::max(glm::length(velocity), limits.minSpeed) * limits.turnRate
                             : everywhere;
    const std::optional<Column<Hover>>& hover = flock.plan->columns.hover;
    const bool hovers = hover && flock.now[*hover][slot].secondsLeft > 0;
    return {now - step * (1 - blend) + unwrapping,
            flock.poseIn(flock.now, slot).z,
            hovers ? 0 : limits.minSpeed,
            std::max(limits.maxSpeed * flock.parameters.speedScaleOf(flock.index[slot]), limits.minSpeed),
            hovers ? limits.maxAcceleration : std::min(limits.maxAcceleration, swerve),
            everywhere,
            std::uint16_t(state),
            perch && flock.now[*perch][slot].move == Perch::Move::Sit,
            hovers && glm::length(velocity) < 0.15F * limits.maxSpeed};
}

}  // namespace

LoopRecorder::LoopRecorder(World world, std::span<const EntityIndex> entities, std::int64_t period)
    : world_(std::move(world)) {
    const double seconds = double(period) / world_.scene().settings.tickRate;
    const auto knots = std::size_t(std::min<std::int64_t>(std::llround(seconds * knotsInSecond), period));
    recording_ = {.period = period, .seconds = float(seconds), .knots = knots, .plan = world_.state().plan};
    knotsToRecord_ = std::size_t(double(knots) * (1 + mostRetiming)) + 2;
    for (const EntityIndex entity : entities) {
        recording_.flocks.push_back({entity});
        followed_.push_back({world_.state().mindOf(entity)});
    }
}

double LoopRecorder::tickOf(std::size_t knot) const {
    return double(knot) * double(recording_.period) / double(recording_.knots);
}

double LoopRecorder::shareDone() const {
    const auto first = double(world_.scene().settings.firstTick());
    return std::min((double(world_.tick()) - first) / (tickOf(knotsToRecord_) - first), 1.0);
}

void LoopRecorder::begin() {
    const WorldState& world = world_.state();
    for (std::size_t at = 0; at < followed_.size(); ++at) {
        const Flock& flock = *followed_[at].flock;
        const FlockPlan& plan = *flock.plan;
        RecordedFlock& recorded = recording_.flocks[at];
        recorded.hasBodies = plan.hasBodies;
        recorded.collides = plan.columns.touch.has_value();
        recorded.flies = plan.flies;
        recorded.hasKeys = world.entity(plan.entity)->animation.has_value();
        recorded.exceedsItsLimit = flock.parameters.agent.gravity != 0 || plan.columns.thrown ||
                                   plan.blend == Blend::Direction || !plan.ownLimits.empty();
        recorded.parameters = flock.parameters;
        if (flock.parameters.bounds) recorded.boundsCenter = world.centerOfBounds(flock);
        if (const std::optional<PeriodicBox> box = world.periodicBoxOf(flock)) recorded.wrapSize = box->size();
        if (const auto column = plan.columns.isAboveGround;
            column && std::ranges::count(flock.now[*column], false) == 0)
            recorded.floor = flock.parameters.agent.radius;
        for (const std::uint32_t slot : SlotFinder(flock.index).inOrder())
            recorded.tracks.push_back({flock.index[slot], flock.parameters.radiusOf(flock.index[slot])});
        for (LoopTrack& track : recorded.tracks) track.knots.reserve(knotsToRecord_);
        followed_[at].unwrapping.resize(flock.count(), Vec3(0));
    }
}

std::string LoopRecorder::follow(const RecordedFlock& recorded, Followed& followed) const {
    const Flock& flock = *followed.flock;
    const auto comesOrGoes = [&] {
        return fmt::format("a member is born or removed at {:.2f} s; all must be there from time 0 to the end",
                           world_.time());
    };
    if (flock.count() != recorded.tracks.size()) return comesOrGoes();
    for (std::size_t slot = 0; slot < flock.count(); ++slot) {
        if (flock.jumped[slot] == 0 || !recorded.hasBodies) continue;
        const std::optional<std::size_t> track = positionIn(recorded.tracks, flock.index[slot], &LoopTrack::index);
        const Vec3 back = flock.before[Members::Position][slot] - flock.now[Members::Position][slot];
        // A newborn is where it was.
        if (!track || back == Vec3(0)) return comesOrGoes();
        const Vec3 wraps = glm::round(back / glm::max(recorded.wrapSize, 1e-9F)) * recorded.wrapSize;
        if (wraps == Vec3(0))
            return fmt::format("member {} jumps at {:.2f} s; only a box of bounds may wrap", flock.index[slot],
                               world_.time());
        followed.unwrapping[*track] += wraps;
    }
    return {};
}

void LoopRecorder::step(Stepper& stepper) {
    if (world_.tick() == 0 && next_ == 0) {
        begin();
        sample(1, stepper.workers());
        return;
    }
    stepper.tickAgents(world_);
    if (world_.tick() <= 0 || stepper.isAbandoning()) return;
    for (std::size_t at = 0; at < followed_.size(); ++at) {
        if (followed_[at].isOver) continue;
        const std::string cause = follow(recording_.flocks[at], followed_[at]);
        followed_[at].isOver = !cause.empty();
        if (world_.tick() <= recording_.period) recording_.flocks[at].refusal = cause;
    }
    while (!isDone() && tickOf(next_) <= double(world_.tick()))
        sample(float(1 - (double(world_.tick()) - tickOf(next_))), stepper.workers());
}

void LoopRecorder::sample(float blend, Workers& workers) {
    for (std::size_t at = 0; at < followed_.size(); ++at) {
        if (followed_[at].isOver) continue;
        const Flock& flock = *followed_[at].flock;
        const std::vector<std::uint32_t> slots = SlotFinder(flock.index).inOrder();
        for (std::size_t track = 0; track < slots.size(); ++track)
            recording_.flocks[at].tracks[track].knots.push_back(
                knotOf(flock, slots[track], blend, followed_[at].unwrapping[track]));
    }
    measure(workers);
    if (next_++ >= recording_.knots) return;
    SolidsInPlace solids;
    solids.survey(world_.state());
    recording_.obstacles.push_back(solids.obstacles());
}

void LoopRecorder::measure(Workers& workers) {
    for (std::size_t at = 0; at < followed_.size(); ++at) {
        RecordedFlock& flock = recording_.flocks[at];
        if (followed_[at].isOver || flock.tracks.size() < 2) continue;
        PointTree tree;
        for (std::uint32_t track = 0; track < flock.tracks.size(); ++track)
            tree.points().push_back({flock.wrapped(flock.tracks[track].knots.back().position), track, {0, track}});
        tree.build(true, workers);
        workers.inRanges(flock.tracks.size(), [&](std::size_t first, std::size_t count) {
            for (const QueryHit& own : std::span(tree.points()).subspan(first, count)) {
                NearestList nearest(1, everywhere);
                tree.search(own.position, nearest, [&](const QueryHit& other) { return other.id != own.id; });
                flock.tracks[own.slot].knots.back().spacing = std::sqrt(nearest.entries().front().squared);
            }
        });
    }
}

}  // namespace covey
