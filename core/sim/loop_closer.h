#pragma once

#include <cstdint>
#include <memory>

namespace covey {

class Stepper;
class World;
struct LoopMotion;

/// Closes a scene's motion into a loop. It runs the scene without the loop, and then bends each member's track as
/// little as it can until that is a closed curve, within the member's limits and clear of the obstacles. The result is
/// a function of the scene alone. It works in short steps, so that it can be watched and dropped.
class LoopCloser {
public:
    /// For a world whose loop is open.
    explicit LoopCloser(const World& open);
    ~LoopCloser();
    LoopCloser(const LoopCloser&) = delete;
    LoopCloser& operator=(const LoopCloser&) = delete;

    /// The `simulationKey` of its scene.
    std::uint64_t key() const;
    /// If the Stepper abandons a tick, this is fit only to be dropped.
    void step(Stepper& stepper);
    /// From 0 to 1.
    double shareDone() const;
    /// Null until it is done.
    std::shared_ptr<const LoopMotion> motion() const;

private:
    class Work;
    std::unique_ptr<Work> work_;
};

}  // namespace covey
