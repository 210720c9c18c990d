// The baseline: the three flocking rules as one would write them by hand, with a struct for each agent and a list for
// each cell.
#include <benchmark/benchmark.h>
#include <algorithm>
#include "core/base/random.h"

namespace covey::test {
namespace {

class PlainFlock {
public:
    PlainFlock() : boids_(100'000), cells_(std::size_t{across} * across * across) {
        Random random;
        for (Boid& boid : boids_) boid = {(random.inCube() + 1.F) * (213.28F / 2), random.direction() * 2.7F};
    }

    void tick() {
        for (std::vector<Boid>& cell : cells_) cell.clear();
        for (const Boid& boid : boids_) cells_[indexOf(cellOf(boid))].push_back(boid);
        for (Boid& boid : boids_) {
            boid.velocity = cutTo(boid.velocity + cutTo(steeringOf(boid), 27) / 60.F, 9);
            boid.position += boid.velocity / 60.F;
        }
    }

private:
    struct Boid {
        Vec3 position;
        Vec3 velocity;
    };
    static constexpr float radius = 9;
    static constexpr int across = 28;

    static glm::ivec3 cellOf(const Boid& boid) {
        return glm::clamp(glm::ivec3(boid.position / radius + 2.F), 1, across - 2);
    }
    static std::size_t indexOf(glm::ivec3 cell) { return (std::size_t(cell.z) * across + cell.y) * across + cell.x; }

    Vec3 steeringOf(const Boid& boid) const {
        Vec3 away(0);
        Vec3 along(0);
        Vec3 toward(0);
        for (int near = 0; near < 27; ++near) {
            for (const Boid& other : cells_[indexOf(cellOf(boid) + glm::ivec3(near, near / 3, near / 9) % 3 - 1)]) {
                const Vec3 offset = other.position - boid.position;
                const float squared = lengthSquared(offset);
                if (squared == 0 || squared >= radius * radius) continue;
                away -= offset / squared;
                along += other.velocity - boid.velocity;
                toward += offset;
            }
        }
        return unitOr(away, {}) * 12.F + (unitOr(along, {}) + unitOr(toward, {})) * 8.F;
    }

    std::vector<Boid> boids_;
    std::vector<std::vector<Boid>> cells_;
};

void plainGrid(benchmark::State& state) {
    PlainFlock flock;
    flock.tick();
    while (state.KeepRunning()) flock.tick();
}

BENCHMARK(plainGrid)->Iterations(3)->UseRealTime();

}  // namespace
}  // namespace covey::test
