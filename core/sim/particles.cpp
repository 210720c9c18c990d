#include "core/sim/particles.h"

#include <algorithm>
#include <numeric>

#include "core/base/workers.h"

namespace covey {

void ParticleBlock::resize(std::size_t size) {
    for (std::size_t slot = size; slot < origins_.size() && slot % maxLanes != 0; ++slot) set(slot, {});
    motions_.resize((size + maxLanes - 1) / maxLanes);
    origins_.resize(size);
    counted_ = std::min(counted_, size);
    if (!orbitStates.empty()) orbitStates.resize(size);
    if (!remainders.empty()) remainders.resize(size, Vec3(0));
}

void ParticleBlock::reserveAll(bool hasOrbits) {
    if (hasOrbits) orbitStates.reserve(capacity);
    motions_.reserve(capacity / maxLanes);
    origins_.reserve(capacity);
}

void ParticleBlock::recount() {
    std::array<std::uint32_t, maxLanes> counts{};
    for (const Motion& motion : motions_)
        for (std::size_t at = 0; at < maxLanes; ++at) counts[at] += motion.age[at] < motion.lifetime[at] ? 1 : 0;
    noteLiving(std::reduce(counts.begin(), counts.end()));
}

void ParticleBlock::noteLiving(std::size_t count) {
    livingCount_ = count;
    counted_ = size();
    if (3 * livingCount_ < 2 * size()) resize(pack(*this, 0));
}

std::size_t ParticleBlock::pack(const ParticleBlock& from, std::size_t first) {
    for (std::size_t slot = 0; slot < from.size(); ++slot) {
        if (!from.isAlive(slot)) continue;
        if (!from.orbitStates.empty()) orbitStates[first] = from.orbitStates[slot];
        if (!from.remainders.empty()) remainders[first] = from.remainders[slot];
        set(first++, from[slot]);
    }
    return first;
}

void ParticleBlock::takeAll(ParticleBlock& later) {
    const std::size_t first = size();
    resize(first + later.livingCount_);
    if (!later.orbitStates.empty()) orbitStates.resize(size());
    if (!later.remainders.empty()) remainders.resize(size(), Vec3(0));
    pack(later, first);
    countNewAsLiving();
    later.livingCount_ = 0;
    later.resize(0);
}

std::size_t ParticleBlock::bytes() const {
    return sizeof *this + motions_.size() * sizeof(Motion) + origins_.size() * sizeof(Origin) +
           orbitStates.size() * sizeof(OrbitState) + remainders.size() * sizeof(Vec3);
}

Particles::Blocks& Particles::Blocks::operator=(const Blocks& other) {
    if (this == &other) return *this;
    resize(std::max(size(), other.used));
    static const ParticleBlock none;
    for (std::size_t at = 0; at < size(); ++at) {
        const ParticleBlock& block = at < other.used ? other[at] : none;
        if (size() > 1) (*this)[at].reserveAll(!block.orbitStates.empty());
        (*this)[at] = block;
    }
    used = other.used;
    return *this;
}

std::vector<Particle> Particles::living() const {
    std::vector<Particle> all;
    all.reserve(count_);
    forEach([&](const ParticleBlock& block, std::size_t slot) { all.push_back(block[slot]); });
    return all;
}

std::vector<OrbitState> Particles::orbitStates() const {
    std::vector<OrbitState> all;
    forEach([&](const ParticleBlock& block, std::size_t slot) {
        if (!block.orbitStates.empty()) all.push_back(block.orbitStates[slot]);
    });
    return all;
}

std::vector<Vec3> Particles::remainders() const {
    std::vector<Vec3> all;
    forEach([&](const ParticleBlock& block, std::size_t slot) {
        if (hasRemainders) all.push_back(block.remainders.empty() ? Vec3(0) : block.remainders[slot]);
    });
    return all;
}

void Particles::assign(std::span<const Particle> living, std::span<const OrbitState> orbitStates,
                       std::span<const Vec3> remainders) {
    hasRemainders = !remainders.empty();
    addSlots(living.size(), !orbitStates.empty(), Workers::none());
    for (std::size_t at = 0; at < living.size(); ++at) {
        ParticleBlock& block = blocks_[at / ParticleBlock::capacity];
        const std::size_t slot = at % ParticleBlock::capacity;
        block.set(slot, living[at]);
        if (!orbitStates.empty()) block.orbitStates[slot] = orbitStates[at];
        if (!hasRemainders) continue;
        block.remainders.resize(block.size());
        block.remainders[slot] = remainders[at];
    }
    countAdded(0, living.size(), 0);
}

std::size_t Particles::addSlots(std::size_t count, bool hasOrbits, Workers& workers) {
    const std::size_t first =
        blocks_.used == 0 ? 0 : (blocks_.used - 1) * ParticleBlock::capacity + blocks_[blocks_.used - 1].size();
    const std::size_t end = first + count;
    blocks_.used = std::max(blocks_.used, (end + ParticleBlock::capacity - 1) / ParticleBlock::capacity);
    if (blocks_.size() < blocks_.used) blocks_.resize(blocks_.used);
    const std::size_t firstBlock = first / ParticleBlock::capacity;
    workers.forEach(blocks_.used - firstBlock, [&](std::size_t item, std::size_t /*thread*/) {
        const std::size_t at = firstBlock + item;
        ParticleBlock& block = blocks_[at];
        // A small emitter takes only the memory that it needs.
        if (blocks_.size() > 1) block.reserveAll(hasOrbits);
        block.resize(std::min(end - at * ParticleBlock::capacity, ParticleBlock::capacity));
        if (hasOrbits) block.orbitStates.resize(block.size());
    });
    return first;
}

void Particles::countAdded(std::size_t first, std::size_t count, std::size_t alive) {
    for (ParticleBlock& block : blocks().subspan(first / ParticleBlock::capacity)) {
        count_ -= block.livingCount();
        alive == count ? block.countNewAsLiving() : block.recount();
        count_ += block.livingCount();
    }
    // A rate that is far too high for so short a life must not fill the memory with empty blocks.
    if (alive < count && count >= ParticleBlock::capacity) tidy();
}

void Particles::tidy() {
    std::size_t kept = 0;
    count_ = 0;
    for (ParticleBlock& block : blocks()) {
        count_ += block.livingCount();
        if (block.livingCount() == 0) continue;
        if (kept > 0 && blocks_[kept - 1].size() + block.livingCount() <= ParticleBlock::capacity / 4)
            blocks_[kept - 1].takeAll(block);
        else if (ParticleBlock& place = blocks_[kept++]; &place != &block)
            std::swap(place, block);
    }
    blocks_.used = kept;
    hasRemainders = hasRemainders && count_ > 0;
}

}  // namespace covey
