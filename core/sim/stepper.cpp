#include "core/sim/stepper.h"

#include <algorithm>
#include <cassert>

#include "core/base/workers.h"
#include "core/sim/cloth/draper.h"
#include "core/sim/collision/parting.h"
#include "core/sim/life.h"
#include "core/sim/particles/emission.h"
#include "core/sim/steering/steer.h"
#include "core/sim/steering/walking.h"
#include "core/sim/surroundings.h"
#include "core/sim/world.h"

namespace covey {

class Stepper::Passes {
public:
    explicit Passes(StepperOptions options)
        : workers(options.threads), simd(options.simd), scratch_(workers.threads()) {
        assert(isSupported(simd));
    }

    void tick(World& world, bool hasEffects, Probe* probe) {
        world.animate();
        surroundings_.survey(world, workers);
        const std::span<const Outcome> outcomes = moveAgents(world, probe);
        if (hasEffects) moveParticles(world, outcomes);
        world.events.clear();
        world.messages.clear();
        for (const Outcome& outcome : outcomes) {
            world.events.insert(world.events.end(), outcome.events.begin(), outcome.events.end());
            world.messages.insert(world.messages.end(), outcome.messages.begin(), outcome.messages.end());
        }
        for (Flock& flock : world.flocks) flock.pressed.clear();
        ++world.tick;
        turnOver(world, outcomes);
        settleWalkers(world, surroundings_.solids());
        if (hasEffects) draper_.tick(world, surroundings_.solids(), surroundings_.air(), clothSolver);
        for (std::size_t camera = 0; camera < world.cameras.size(); ++camera)
            world.cameras[camera].trail(world, world.plan->cameras[camera]);
    }

    Workers workers;
    SimdLevel simd;
    ClothSolver* clothSolver = nullptr;

private:
    /// Returns an outcome for each task. Those of a flock lie together, in the order of its slots.
    std::span<const Outcome> moveAgents(World& world, Probe* probe) {
        tasks_.clear();
        for (std::size_t flock = 0; flock < world.flocks.size(); ++flock) {
            const FlockPlan& plan = world.plan->flocks[flock];
            const std::size_t count = world.flocks[flock].count();
            const std::size_t size = plan.order == Order::InTurn ? count : batchSize;
            for (std::size_t first = 0; first < count; first += size)
                tasks_.push_back({&plan, &world.flocks[flock], flock, first, std::min(size, count - first),
                                  world.tick - world.plan->scene->settings.firstTick(), world.plan->dt, simd,
                                  &surroundings_, nullptr, probe});
        }
        if (outcomes_.size() < tasks_.size()) outcomes_.resize(tasks_.size());
        // Those that carry obstacles go first, so that the rest meet these where they end up.
        if (std::ranges::any_of(world.plan->flocks, &FlockPlan::carriesObstacle)) {
            runTasks(true);
            surroundings_.moveObstacles();
        }
        runTasks(false);
        partSolidAgents(world);
        return std::span(outcomes_).first(tasks_.size());
    }

    void runTasks(bool ofCarriers) {
        workers.forEach(tasks_.size(), [&](std::size_t task, std::size_t thread) {
            Batch batch = tasks_[task];
            if (batch.plan->carriesObstacle != ofCarriers) return;
            batch.outcome = &outcomes_[task];
            batch.outcome->restart(batch.flockIndex);
            const std::size_t end = batch.first + batch.count;
            if (batch.plan->order == Order::InTurn) batch.count = 1;
            for (; batch.first < end; batch.first += batch.count) steer(batch, scratch_[thread]);
        });
    }

    void partSolidAgents(World& world) {
        if (std::ranges::none_of(world.plan->flocks, &FlockPlan::waitsToPart)) return;
        parting_.run(world, surroundings_.solids(), workers);
        workers.forEach(tasks_.size(), [&](std::size_t task, std::size_t thread) {
            Batch batch = tasks_[task];
            if (!batch.plan->waitsToPart()) return;
            batch.outcome = &outcomes_[task];
            for (const std::size_t end = batch.first + batch.count; batch.first < end; batch.first += batch.count) {
                batch.count = std::min(batchSize, end - batch.first);
                finishSolidMove(batch, scratch_[thread]);
            }
        });
    }

    void moveParticles(World& world, std::span<const Outcome> outcomes) {
        workers.forEach(world.particles.size(), [&](std::size_t emitter, std::size_t /*thread*/) {
            Emission(world, emitter, surroundings_.solids(), surroundings_.air()).tick();
        });
        for (const Outcome& outcome : outcomes) {
            for (const auto& [emitter, slot, count] : outcome.bursts) {
                const EmitterPlan& plan = world.plan->emitters[emitter];
                const Flock* carriers = plan.flock ? &world.flocks[*plan.flock] : nullptr;
                if (carriers && carriers->count() == 0) continue;
                const bool isAnothers = carriers && plan.flock != outcome.flock;
                Emission(world, emitter, surroundings_.solids(), surroundings_.air())
                    .burst(isAnothers ? carriers->leaderSlot : slot, count);
            }
        }
    }

    Surroundings surroundings_;
    Parting parting_;
    Draper draper_{workers, simd};
    std::vector<Outcome> outcomes_;
    std::vector<Batch> tasks_;
    std::vector<SteeringScratch> scratch_;  ///< By thread.
};

Stepper::Stepper(StepperOptions options) : passes_(std::make_unique<Passes>(options)) {}
Stepper::~Stepper() = default;

void Stepper::tick(World& world) { passes_->tick(world, true, nullptr); }
void Stepper::tickAgents(World& world, Probe* probe) { passes_->tick(world, false, probe); }
void Stepper::solveClothWith(ClothSolver* solver) { passes_->clothSolver = solver; }
int Stepper::threads() const { return passes_->workers.threads(); }
SimdLevel Stepper::simd() const { return passes_->simd; }

}  // namespace covey
