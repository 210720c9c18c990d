#pragma once

#include <cstddef>
#include <cstdint>

#include "core/base/curve.h"
#include "core/base/vec.h"

namespace covey {

struct Table;

/// The most live particles of one emitter, over all the members that carry it. At the limit none are born.
inline constexpr std::size_t maxParticlesPerEmitter = 2'000'000;

enum class ParticleSpace : std::uint8_t { World, Local };
enum class ParticleBlend : std::uint8_t { Additive, Alpha };

struct Emitter {
    float rate = 60;
    Range lifetime{0.5F, 0.9F};
    Range speed{0.3F, 0.9F};
    Vec3 direction{0, 1, 0};
    float spread = 50;
    Vec3 acceleration{0};
    ParticleSpace space = ParticleSpace::World;
    Range size{0.35F, 0.55F};
    Curve sizeOverLife{{{0, 1}, {1, 0.2F}}};
    Gradient colorOverLife{
        {{0, Color::rgb(0xffa83d, 0.6F)}, {0.35F, Color::rgb(0xff5214, 0.4F)}, {1, Color::rgb(0xb3121f, 0)}}};
    ParticleBlend blend = ParticleBlend::Additive;

    static const Table& table();
};

}  // namespace covey
