#pragma once

#include <atomic>
#include <memory>

#include "core/base/simd_level.h"
#include "core/base/workers.h"

namespace covey {

class ClothSolver;

class World;
struct Probe;
struct Profile;

/// How ticks are computed. It never changes their result.
struct StepperOptions {
    int threads = 0;                   ///< 0 is one for each core.
    SimdLevel simd = bestSimdLevel();  ///< Must be supported.
    JobSystem jobs;                    ///< If it is empty, the Stepper has threads of its own.
};

/// Threads and working memory that move a World on. It keeps nothing of a run, so it can take any World at any time.
class Stepper {
public:
    explicit Stepper(const StepperOptions& options = {});
    ~Stepper();
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;

    /// Unless the tick `isSeen`, locked takes that nothing reacts to are not read, and have no members until
    /// `readTakes` or a tick that is seen. That is what makes a seek in one quick.
    void tick(World& world, bool isSeen = true);
    void readTakes(World& world);
    /// Ticks only the agents, and skips particles and cloth, which never affect them. The probe, if there is one, is
    /// filled in.
    void tickAgents(World& world, Probe* probe = nullptr);

    /// Unless this is null, cloth is no longer exact. It must outlive the ticks that use it.
    void solveClothWith(ClothSolver* solver);
    /// While the flag is set a tick ends as soon as it can, and leaves a World that is fit only to be replaced.
    void abandonWhen(const std::atomic<bool>& flag);
    bool isAbandoning() const;
    /// Whether whole ticks are timed.
    void setProfiling(bool isProfiling);
    /// Of the ticks since the last call.
    Profile takeProfile();
    Workers& workers();
    int threads() const;
    SimdLevel simd() const;

private:
    class Passes;
    std::unique_ptr<Passes> passes_;
};

}  // namespace covey
