#include "core/sim/loop_closer.h"

#include <fmt/format.h>

#include "core/sim/loop/loop_recorder.h"
#include "core/sim/loop/loop_solver.h"
#include "core/sim/loop/loop_take.h"
#include "core/sim/loop/retiming.h"
#include "core/sim/stepper.h"

namespace covey {
namespace {

/// Beyond this, a flock no longer looks as it did.
constexpr float mostChange = 0.2F;

std::shared_ptr<const ResolvedScene> withoutLoop(const ResolvedScene& scene) {
    auto plain = std::make_shared<ResolvedScene>(scene);
    plain->settings.round = {};
    return plain;
}

}  // namespace

std::string LoopSeam::text() const {
    return fmt::format(
        "up to {:.0f}% of its speed and {:.0f}% of its acceleration; spacing {:.0f}%, order {:.0f}%, pace {:.0f}%; "
        "shifted {:.2g} m",
        100 * speed, 100 * acceleration, 100 * spacing, 100 * order, 100 * pace, shift);
}

class LoopCloser::Work {
public:
    explicit Work(const World& open)
        : scene_(withoutLoop(open.scene())), assets_(open.assets()), period_(open.scene().settings.round.period) {
        motion.simulationKey = scene_->simulationKey;
        const Plan& plan = *open.state().plan;
        // Those that carry obstacles are closed first, and the rest then meet them where they are in the loop.
        for (const bool carries : {false, true}) {
            std::vector<EntityIndex> entities;
            for (const FlockPlan& flock : plan.flocks)
                if (!flock.isKinematic() && (flock.hasBodies || flock.machine) && flock.carriesObstacle == carries)
                    entities.push_back(flock.entity);
            if (!entities.empty()) passes_.push_back(std::move(entities));
        }
        passCount_ = passes_.size();
        for (const FlockPlan& flock : plan.flocks)
            if (flock.replay && flock.replay->take) checkLocked(flock, *flock.replay->take);
    }

    bool isDone() const { return passes_.empty(); }

    void step(Stepper& stepper) {
        if (isDone()) return;
        if (!recorder_) {
            recorder_.emplace(World(scene_, assets_, std::make_shared<const LoopMotion>(motion)), passes_.back(),
                              period_);
        } else if (!recorder_->isDone()) {
            recorder_->step(stepper);
        } else if (!solver_) {
            retime(recorder_->recording());
            solver_.emplace(recorder_->recording());
        } else if (!solver_->isDone()) {
            solver_->step(stepper.workers());
        } else {
            keep(recorder_->recording());
            solver_.reset();
            recorder_.reset();
            passes_.pop_back();
        }
    }

    double shareDone() const {
        const double pass = (recorder_ ? 0.3 * recorder_->shareDone() : 0) + (solver_ ? 0.7 * solver_->shareDone() : 0);
        return isDone() ? 1 : (double(passCount_ - passes_.size()) + pass) / double(passCount_);
    }

    LoopMotion motion;

private:
    void refuse(EntityIndex entity, const std::string& cause) {
        motion.errors.push_back({std::string(scene_->entities[entity].sourceId()), "it cannot loop: " + cause});
    }

    /// A locked take is not changed, so it has to be a loop already.
    void checkLocked(const FlockPlan& flock, const Take& take) {
        std::vector<MemberRow> first;
        std::vector<MemberRow> last;
        if (take.read(0, first) || take.read(period_, last)) return;
        const auto isSame = [](const MemberRow& a, const MemberRow& b) {
            return a.index == b.index && glm::distance(a.position, b.position) <= 1e-3F &&
                   glm::distance(a.velocity, b.velocity) <= 1e-2F;
        };
        if (!std::ranges::equal(first, last, isSame))
            refuse(flock.entity,
                   "its locked take does not end as it begins; unlock it, and lock it again once the scene loops");
    }

    void keep(const LoopRecording& recording) {
        for (const RecordedFlock& flock : recording.flocks) {
            const ResolvedEntity& entity = scene_->entities[flock.entity];
            if (!flock.refusal.empty()) {
                refuse(flock.entity, flock.refusal);
                continue;
            }
            motion.takes[entity.id] = makeLoopTake(recording, flock, entity);
            if (!flock.hasBodies || flock.tracks.empty()) continue;
            LoopSeam seam = flock.seam;
            seam.entity = entity.id;
            motion.seams.insert(std::ranges::upper_bound(motion.seams, seam.entity, {}, &LoopSeam::entity), seam);
            if (std::abs(seam.spacing - 1) > mostChange ||
                (flock.order > 0.3F && std::abs(seam.order - 1) > mostChange))
                motion.warnings.push_back(
                    {std::string(entity.sourceId()),
                     fmt::format("closing the loop leaves it {:.0f}% of its spacing and {:.0f}% of its order; a longer "
                                 "duration, tighter bounds or another seed may change it less",
                                 100 * seam.spacing, 100 * seam.order),
                     Severity::Warning});
        }
    }

    std::shared_ptr<const ResolvedScene> scene_;
    std::shared_ptr<AssetStore> assets_;
    std::int64_t period_;
    std::vector<std::vector<EntityIndex>> passes_;  ///< Still to do, from the last.
    std::size_t passCount_ = 0;
    std::optional<LoopRecorder> recorder_;
    std::optional<LoopSolver> solver_;
};

LoopCloser::LoopCloser(const World& open) : work_(std::make_unique<Work>(open)) {}
LoopCloser::~LoopCloser() = default;

std::uint64_t LoopCloser::key() const { return work_->motion.simulationKey; }
void LoopCloser::step(Stepper& stepper) { work_->step(stepper); }
double LoopCloser::shareDone() const { return work_->shareDone(); }

std::shared_ptr<const LoopMotion> LoopCloser::motion() const {
    return work_->isDone() ? std::make_shared<const LoopMotion>(work_->motion) : nullptr;
}

}  // namespace covey
