#include "core/sim/stepper.h"

#include <algorithm>
#include <cassert>

#include "core/base/workers.h"
#include "core/sim/steering/steer.h"
#include "core/sim/surroundings.h"
#include "core/sim/world.h"

namespace covey {

class Stepper::Passes {
public:
    explicit Passes(StepperOptions options)
        : workers(options.threads), simd(options.simd), scratch_(workers.threads()) {
        assert(isSupported(simd));
    }

    void tick(World& world) {
        surroundings_.survey(world, workers);
        moveAgents(world);
        moveParticles(world);
        ++world.tick;
    }

    Workers workers;
    SimdLevel simd;

private:
    void moveAgents(World& world) {
        tasks_.clear();
        for (std::size_t flock = 0; flock < world.flocks.size(); ++flock) {
            const FlockPlan& plan = world.plan->flocks[flock];
            const std::size_t count = world.flocks[flock].count();
            const std::size_t size = plan.order == Order::InTurn ? count : batchSize;
            for (std::size_t first = 0; first < count; first += size)
                tasks_.push_back({&plan, &world.flocks[flock], flock, first, std::min(size, count - first), world.tick,
                                  world.plan->dt, simd});
        }
        workers.forEach(tasks_.size(), [&](std::size_t task, std::size_t thread) {
            Batch batch = tasks_[task];
            const std::size_t end = batch.first + batch.count;
            if (batch.plan->order == Order::InTurn) batch.count = 1;
            for (; batch.first < end; batch.first += batch.count) steer(batch, surroundings_, scratch_[thread]);
        });
    }

    void moveParticles(World& world) {
        workers.forEach(world.particles.size(), [&](std::size_t emitter, std::size_t /*thread*/) {
            const EmitterPlan& plan = world.plan->emitters[emitter];
            Particles& particles = world.particles[emitter];
            ageParticles(plan, world.plan->dt, particles);
            emitParticles(plan, plan.flock ? &world.flocks[*plan.flock] : nullptr, world.plan->scene->settings.tickRate,
                          particles);
        });
    }

    Surroundings surroundings_;
    std::vector<Batch> tasks_;
    std::vector<SteeringScratch> scratch_;  ///< By thread.
};

Stepper::Stepper(StepperOptions options) : passes_(std::make_unique<Passes>(options)) {}
Stepper::~Stepper() = default;

void Stepper::tick(World& world) { passes_->tick(world); }
int Stepper::threads() const { return passes_->workers.threads(); }
SimdLevel Stepper::simd() const { return passes_->simd; }

}  // namespace covey
