// The passes of a tick, in their order. A parallel pass reads the state from the start of the tick and writes only its
// own slots. All else that it does goes into command buffers, which are carried out in a fixed order, so no thread
// count changes a run.

#include "core/sim/stepper.h"

#include <algorithm>
#include <cassert>

#include "core/base/workers.h"
#include "core/sim/cloth/cloth_stepper.h"
#include "core/sim/collision/depenetration.h"
#include "core/sim/compile/derive.h"
#include "core/sim/context/tick_context.h"
#include "core/sim/locomotion/drift.h"
#include "core/sim/locomotion/locomotion.h"
#include "core/sim/navigation/navigation.h"
#include "core/sim/particles/emission.h"
#include "core/sim/steering/goal.h"
#include "core/sim/takes/layering.h"
#include "core/sim/takes/replay.h"
#include "core/sim/tick/advance_parameters.h"
#include "core/sim/tick/rounds.h"
#include "core/sim/tick/spawning.h"
#include "core/sim/tick/steer.h"
#include "core/sim/world.h"

namespace covey {

class Stepper::Passes {
public:
    explicit Passes(const StepperOptions& options)
        : workers(options.threads, options.jobs),
          simd(options.simd),
          profiles(workers.threads()),
          scratch_(workers.threads()) {
        assert(isSupported(simd));
    }

    void tick(WorldState& world, bool hasEffects, bool isSeen, Probe* probe) {
        isTimed_ = isProfiling && hasEffects;
        tickRound(world, hasEffects, isSeen, probe);
        for (WorldState& next : world.nextRound) tickRound(next, hasEffects, isSeen, nullptr);
        if (isAbandoning()) return;
        if (world.plan->scene().settings.loops()) advanceRound(world);
        profiles.front().ticks += isTimed_ ? 1 : 0;
    }

    void readTakes(WorldState& world) {
        if (std::ranges::none_of(world.flocks, &Flock::isUnread)) return;
        replay_.loadUnread(world);
        applyLayers(world);
    }

    bool isAbandoning() const { return abandon && abandon->load(std::memory_order_relaxed); }

    Workers workers;
    SimdLevel simd;
    ClothSolver* clothSolver = nullptr;
    const std::atomic<bool>* abandon = nullptr;
    bool isProfiling = false;
    std::vector<Profile> profiles;  ///< By thread.

private:
    void tickRound(WorldState& world, bool hasEffects, bool isSeen, Probe* probe) {
        Stopwatch watch(profileOf(0));
        replay_.prepare(world, isSeen);
        watch.lap(System::Motion);
        advanceParameters(world, deriver_);
        watch.lap(System::Keys);
        context_.survey(world, workers, watch, simd);
        navigation_.survey(world, context_);
        for (const auto& survey : world.plan->surveys) survey->run(world, context_, workers);
        watch.lap(System::Goals);
        const std::span<const CommandBuffer> commandBuffers = moveAgents(world, probe);
        if (isAbandoning()) return;
        navigation_.noteFailures(world);
        if (hasEffects) moveParticles(world, commandBuffers);
        watch = Stopwatch(profileOf(0));
        world.events.clear();
        world.messages.clear();
        context_.mailbox().keepQueued(world, commandBuffers, world.messages);
        for (const CommandBuffer& commands : commandBuffers) {
            world.events.insert(world.events.end(), commands.events.begin(), commands.events.end());
            world.messages.insert(world.messages.end(), commands.messages.begin(), commands.messages.end());
            if (!commands.needsRemainders) continue;
            world.flocks[commands.flock].now.addRemainders();
            world.flocks[commands.flock].before.addRemainders();
        }
        for (Flock& flock : world.flocks) {
            flock.pressed.clear();
            flock.stateOrders.clear();
        }
        ++world.tick;
        applyBirthsAndDeaths(world, commandBuffers);
        replay_.finish(world);
        settleWalkers(world, context_.solids());
        startDrift(world, context_.windField());
        watch.lap(System::Births);
        if (hasEffects) moveCloths(world, watch);
        for (std::size_t camera = 0; camera < world.cameras.size(); ++camera)
            world.cameras[camera].trail(world, world.plan->cameras[camera]);
        rememberDelayed(world);
        applyLayers(world);
    }

    Profile* profileOf(std::size_t thread) { return isTimed_ ? &profiles[thread] : nullptr; }
    /// Returns a command buffer for each task. Those of a flock lie together, in the order of its slots.
    std::span<const CommandBuffer> moveAgents(WorldState& world, Probe* probe) {
        tasks_.clear();
        for (std::size_t flock = 0; flock < world.flocks.size(); ++flock) {
            const FlockPlan& plan = world.plan->flocks[flock];
            const std::size_t count = world.flocks[flock].count();
            const std::size_t size = plan.order == Order::InTurn ? count : batchSize;
            for (std::size_t first = 0; first < count; first += size)
                tasks_.push_back({&plan, &world.flocks[flock].parameters, &world.entity(plan.entity),
                                  &world.flocks[flock], flock, first, std::min(size, count - first),
                                  world.tick - world.plan->scene().settings.firstTick(), world.plan->dt, simd,
                                  &context_, nullptr, probe, &navigation_, replay_.rowsOf(flock)});
        }
        if (commandBuffers_.size() < tasks_.size()) commandBuffers_.resize(tasks_.size());
        // Those that carry obstacles go first, so that the rest meet these where they end up.
        if (std::ranges::any_of(world.plan->flocks, &FlockPlan::carriesObstacle)) {
            runTasks(true);
            context_.moveObstacles();
        }
        runTasks(false);
        depenetrate(world);
        return std::span(commandBuffers_).first(tasks_.size());
    }

    void runTasks(bool ofCarriers) {
        workers.forEach(tasks_.size(), [&](std::size_t task, std::size_t thread) {
            Batch batch = tasks_[task];
            if (batch.plan->carriesObstacle != ofCarriers) return;
            batch.commands = &commandBuffers_[task];
            batch.commands->restart(batch.flockIndex);
            const std::size_t end = batch.first + batch.count;
            if (batch.plan->order == Order::InTurn) batch.count = 1;
            scratch_[thread].watch = Stopwatch(profileOf(thread), batch.plan->entity);
            for (; batch.first < end && !isAbandoning(); batch.first += batch.count) steer(batch, scratch_[thread]);
        });
    }

    void depenetrate(WorldState& world) {
        if (std::ranges::none_of(world.plan->flocks, &FlockPlan::needsDepenetration) || isAbandoning()) return;
        Stopwatch watch(profileOf(0));
        depenetration_.run(world, context_.solids(), workers);
        watch.lap(System::Collisions);
        workers.forEach(tasks_.size(), [&](std::size_t task, std::size_t thread) {
            Batch batch = tasks_[task];
            if (!batch.plan->needsDepenetration()) return;
            scratch_[thread].watch = Stopwatch(profileOf(thread), batch.plan->entity);
            batch.commands = &commandBuffers_[task];
            for (const std::size_t end = batch.first + batch.count; batch.first < end; batch.first += batch.count) {
                batch.count = std::min(batchSize, end - batch.first);
                finishSolidMove(batch, scratch_[thread]);
            }
        });
    }

    void moveParticles(WorldState& world, std::span<const CommandBuffer> commandBuffers) {
        const auto tickEmitter = [&](std::size_t emitter, std::size_t thread, bool isShared) {
            Stopwatch watch(profileOf(thread), world.plan->emitters[emitter].entity);
            Emission emission(world, emitter, context_.solids(), context_.windField());
            if (isShared) emission.shareWith(workers);
            if (!isAbandoning()) emission.tick(simd);
            watch.lap(System::Particles);
        };
        // Threads share each large emitter, and take the small ones whole.
        smallEmitters_.clear();
        for (std::size_t emitter = 0; emitter < world.particles.size(); ++emitter) {
            if (world.particles[emitter].count() > 8 * ParticleBlock::capacity)
                tickEmitter(emitter, 0, true);
            else
                smallEmitters_.push_back(emitter);
        }
        workers.forEach(smallEmitters_.size(),
                        [&](std::size_t at, std::size_t thread) { tickEmitter(smallEmitters_[at], thread, false); });
        for (const CommandBuffer& commands : commandBuffers) {
            for (const auto& [emitter, slot, count] : commands.bursts) {
                const EmitterPlan& plan = world.plan->emitters[emitter];
                const Flock* carriers = plan.flock ? &world.flocks[*plan.flock] : nullptr;
                if (carriers && carriers->count() == 0) continue;
                const bool isAnothers = carriers && plan.flock != commands.flock;
                Emission(world, emitter, context_.solids(), context_.windField())
                    .burst(isAnothers ? carriers->leaderSlot : slot, count);
            }
        }
    }

    void moveCloths(WorldState& world, Stopwatch& watch) {
        for (std::size_t cloth = 0; cloth < world.clothStates.size() && !isAbandoning(); ++cloth) {
            clothStepper_.tick(world, cloth, context_.solids(), context_.windField(), clothSolver, abandon);
            watch.lap(System::Cloth, world.plan->cloths[cloth]);
        }
    }

    Deriver deriver_;
    TickContext context_;
    Navigation navigation_;
    Replay replay_;
    bool isTimed_ = false;
    Depenetration depenetration_;
    ClothStepper clothStepper_{workers, simd};
    std::vector<CommandBuffer> commandBuffers_;
    std::vector<Batch> tasks_;
    std::vector<std::size_t> smallEmitters_;
    std::vector<SteeringScratch> scratch_;  ///< By thread.
};

Stepper::Stepper(const StepperOptions& options) : passes_(std::make_unique<Passes>(options)) {}
Stepper::~Stepper() = default;

void Stepper::tick(World& world, bool isSeen) { passes_->tick(world.state(), true, isSeen, nullptr); }
void Stepper::tickAgents(World& world, Probe* probe) { passes_->tick(world.state(), false, true, probe); }
void Stepper::readTakes(World& world) { passes_->readTakes(world.state()); }
void Stepper::solveClothWith(ClothSolver* solver) { passes_->clothSolver = solver; }
void Stepper::abandonWhen(const std::atomic<bool>& flag) { passes_->abandon = &flag; }
bool Stepper::isAbandoning() const { return passes_->isAbandoning(); }
void Stepper::setProfiling(bool isProfiling) { passes_->isProfiling = isProfiling; }

Profile Stepper::takeProfile() {
    Profile sum;
    for (Profile& profile : passes_->profiles) sum.add(std::exchange(profile, {}));
    return sum;
}

Workers& Stepper::workers() { return passes_->workers; }
int Stepper::threads() const { return passes_->workers.threads(); }
SimdLevel Stepper::simd() const { return passes_->simd; }

}  // namespace covey
