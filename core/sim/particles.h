#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/base/math/vectors.h"
#include "core/sim/frame.h"

namespace covey {

class Workers;

/// The ways in which particles differ for life. Each is drawn from its seed when it is needed, so that an edit of a
/// range reaches those that are alive.
enum class Trait : std::uint8_t {
    Size,
    Growth,
    Opacity,
    Rotation,
    Spin,
    Frame,
    Radial,
    Tangential,
    Orbit,
    EndRadius,
    Tint,  ///< This and the next seven: a channel each, at birth and at death.
};

struct Particle {
    std::uint64_t birthNumber = 0;
    Vec3 position{0};  ///< In the world, or in the emitter's space if that is local; so is the velocity.
    Vec3 velocity{0};
    float age = 0;
    float lifetime = 0;
    std::uint32_t seed = 0;
    std::uint32_t member = 0;  ///< The index of the member that gave it off.

    /// From 0 to 1.
    float share(Trait trait, unsigned offset = 0) const {
        // The finalizer of MurmurHash3 (Appleby, 2011).
        std::uint32_t bits = seed + (unsigned(trait) + offset) * 0x9e3779b9U;
        bits = (bits ^ (bits >> 16U)) * 0x85ebca6bU;
        bits = (bits ^ (bits >> 13U)) * 0xc2b2ae35U;
        return float(bits >> 8U) * 0x1p-24F;
    }

    void listParts(auto& part) {
        part("birthNumber", birthNumber);
        part("position", position);
        part("velocity", velocity);
        part("age", age);
        part("lifetime", lifetime);
        part("seed", seed);
        part("member", member);
    }
};

/// What a particle needs beside, unless it is ballistic.
struct OrbitState {
    Vec3 center{0};  ///< Where the emitter was at its birth.
    Vec3 axis{0, 1, 0};
    Vec3 pace{0};  ///< Its mean velocity in the last tick, with its orbit and its bounces.

    void listParts(auto& part) {
        part("center", center);
        part("axis", axis);
        part("pace", pace);
    }
};

static_assert(sizeof(Particle) == 48 && sizeof(OrbitState) == 36,
              "the state hash reads their bytes, so they must have no padding");

/// Some of an emitter's particles, in order of birth. Those that have died keep their slots until they are many, since
/// closing the gaps would cost more than moving them on.
class ParticleBlock {
public:
    static constexpr std::size_t capacity = 1024;

    /// What every tick reads of some slots in a row, laid out for SIMD. A slot that is not in use is dead.
    struct Motion {
        using Floats = std::array<float, maxLanes>;

        Vectors<float> positions() { return {position[0].data(), position[1].data(), position[2].data()}; }
        Vectors<float> velocities() { return {velocity[0].data(), velocity[1].data(), velocity[2].data()}; }

        alignas(64) std::array<Floats, 3> position;
        std::array<Floats, 3> velocity;
        Floats age;
        Floats lifetime;
    };

    /// With the dead.
    std::size_t size() const { return origins_.size(); }
    std::size_t livingCount() const { return livingCount_; }
    bool isAlive(std::size_t slot) const {
        return motions_[slot / maxLanes].age[slot % maxLanes] < motions_[slot / maxLanes].lifetime[slot % maxLanes];
    }
    Particle operator[](std::size_t slot) const {
        const Motion& own = motions_[slot / maxLanes];
        const std::size_t at = slot % maxLanes;
        return {origins_[slot].birthNumber,
                {own.position[0][at], own.position[1][at], own.position[2][at]},
                {own.velocity[0][at], own.velocity[1][at], own.velocity[2][at]},
                own.age[at],
                own.lifetime[at],
                origins_[slot].seed,
                origins_[slot].member};
    }
    void set(std::size_t slot, const Particle& particle) {
        Motion& own = motions_[slot / maxLanes];
        const std::size_t at = slot % maxLanes;
        own.positions().set(at, particle.position);
        own.velocities().set(at, particle.velocity);
        own.age[at] = particle.age;
        own.lifetime[at] = particle.lifetime;
        origins_[slot] = {particle.birthNumber, particle.seed, particle.member};
    }
    std::span<Motion> motions() { return motions_; }

    /// New slots are dead. It keeps the lists below as long, unless they are empty.
    void resize(std::size_t size);
    void reserveAll(bool hasOrbits);
    /// After some have been set, or have aged. It drops the dead if they are many.
    void recount();
    /// The same, for a caller that has counted them.
    void noteLiving(std::size_t count);
    /// In place of that, when new slots have been set and none of them is dead.
    void countNewAsLiving() { livingCount_ += size() - std::exchange(counted_, size()); }
    /// Moves the living of a later block to the end of this one.
    void takeAll(ParticleBlock& later);
    std::size_t bytes() const;

    // Each has one for each slot, or none at all.
    std::vector<OrbitState> orbitStates;
    std::vector<Vec3> remainders;  ///< What rounding has taken off a particle's steps.

private:
    struct Origin {
        std::uint64_t birthNumber;
        std::uint32_t seed;
        std::uint32_t member;
    };

    /// Copies the living of a block, which may be this one, to the slots from `first` on. Returns their end.
    std::size_t pack(const ParticleBlock& from, std::size_t first);

    std::vector<Motion> motions_;
    std::vector<Origin> origins_;
    std::size_t livingCount_ = 0;
    std::size_t counted_ = 0;  ///< Slots.
};

/// The running state of one emitter, over all the members that carry it. Its particles are in blocks, so that threads
/// can share them. How they fall into blocks changes nothing.
class Particles {
public:
    std::uint64_t born = 0;
    std::int64_t ticks = 0;     ///< For how long it has been running.
    double due = 0;             ///< Unless it is timed: how many each member should have given off by now.
    bool isOverBudget = false;  ///< Whether `particleBudget` has ever stopped a birth.
    /// Whether steps keep their remainders. They do from the birth of one far from the origin, until none is alive.
    bool hasRemainders = false;

    /// Of the living.
    std::size_t count() const { return count_; }
    std::span<ParticleBlock> blocks() { return std::span(blocks_).first(blocks_.used); }
    std::span<const ParticleBlock> blocks() const { return std::span(blocks_).first(blocks_.used); }

    /// Calls `visit(block, slot)` for each of the living, in order of birth.
    template <class Visit>
    void forEach(const Visit& visit) const {
        for (const ParticleBlock& block : blocks())
            for (std::size_t slot = 0; slot < block.size(); ++slot)
                if (block.isAlive(slot)) visit(block, slot);
    }

    // Copies of the living, in order of birth. The last two may be empty.
    std::vector<Particle> living() const;
    std::vector<OrbitState> orbitStates() const;
    std::vector<Vec3> remainders() const;
    /// The reverse of those, for one that has no particles.
    void assign(std::span<const Particle> living, std::span<const OrbitState> orbitStates,
                std::span<const Vec3> remainders);

    /// Adds slots at the end, and returns the first: its block times `ParticleBlock::capacity`, plus its slot there.
    std::size_t addSlots(std::size_t count, bool hasOrbits, Workers& workers);
    /// Once those slots are set, and so many of them are alive.
    void countAdded(std::size_t first, std::size_t count, std::size_t alive);
    /// After all the blocks have been recounted. It joins those that have become small.
    void tidy();
    /// Those whose member `keeps(index)` is false for.
    template <class Keeps>
    void dropUnless(const Keeps& keeps) {
        for (ParticleBlock& block : blocks()) {
            for (std::size_t slot = 0; slot < block.size(); ++slot)
                if (!keeps(block[slot].member)) block.set(slot, {});
            block.recount();
        }
        tidy();
    }

private:
    /// Beyond `used` they are empty, and only keep their memory. A copy leaves those out.
    struct Blocks : std::vector<ParticleBlock> {
        Blocks() = default;
        Blocks(const Blocks& other) : std::vector<ParticleBlock>(other.used) { *this = other; }
        Blocks(Blocks&&) noexcept = default;
        Blocks& operator=(const Blocks& other);
        Blocks& operator=(Blocks&&) noexcept = default;
        ~Blocks() = default;

        std::size_t used = 0;
    };

    Blocks blocks_;
    std::size_t count_ = 0;
};

}  // namespace covey
