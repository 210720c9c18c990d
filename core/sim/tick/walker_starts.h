#pragma once

#include "core/sim/navigation/spawn_ground.h"
#include "core/sim/world/world_state.h"

namespace covey {

/// In the space of a spawner that is a box or a sphere.
inline Vec3 randomPlaceIn(const Spawner& spawner, Random& random) {
    const Vec3 half = spawner.size / 2.F;
    if (spawner.shape == SpawnShape::Box) return random.inCube() * half;
    return half == Vec3(0) ? half : random.inBall(glm::sign(half)) * half;
}

/// Chooses where walkers start whose spawner is a box or a sphere: on its SpawnGround, beside their companions and,
/// once the run is under way, out of others' way. It is for the births of one tick.
class WalkerStarts {
public:
    /// Where the feet of a new member are. `space` is its spawner's, and `first` is the place that it has drawn.
    Vec3 of(const WorldState& world, const Flock& flock, std::uint32_t index, const AffineTransform& space, Vec3 first,
            Random random);

private:
    struct Bystander {
        Vec3 position;
        float weight;
    };

    void survey(const WorldState& world, const Flock& flock, const AffineTransform& space);
    Vec3 draw(Random& random) const;
    /// Where the member before this one is, if that is its companion and is still at the spawner.
    std::optional<Vec3> companionOf(std::uint32_t index) const;
    float crowdingAt(Vec3 feet) const;

    // These are of the last spawner.
    const Flock* flock_ = nullptr;
    const Spawner* spawner_ = nullptr;
    AffineTransform space_;
    Aabb bounds_;
    float radius_ = 0;
    std::unique_ptr<SpawnGround> ground_;
    std::vector<Bystander> bystanders_;
};

}  // namespace covey
