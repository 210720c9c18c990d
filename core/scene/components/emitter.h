#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/math/curve.h"
#include "core/base/math/vec.h"

namespace covey {

struct TypeDescriptor;

/// The most live particles of one emitter, over all the members that carry it. At the limit none are born.
inline constexpr int particleBudget = 2'000'000;

enum class EmitterShape : std::uint8_t { Point, Box, Sphere, Ring, Cone };
enum class ParticleSpace : std::uint8_t { World, Local };
enum class ParticleCollision : std::uint8_t { None, Bounce, Die };
enum class ParticleBlend : std::uint8_t { Additive, Alpha, Screen, Multiply, MultiplyTwice, Subtract, Replace };

struct TimedBurst {
    float time = 0;
    int count = 50;

    static const TypeDescriptor& descriptor();
};

struct Emitter {
    /// The dot is drawn with one when it adds light.
    bool hasHalo() const { return sprite == "dot" && blend == ParticleBlend::Additive; }

    float rate = 60;
    Range lifetime{0.5F, 0.9F};

    std::string sprite = "dot";
    ParticleBlend blend = ParticleBlend::Additive;
    Gradient colorOverLife{
        {{0, Color::rgb(0xffa83d, 0.6F)}, {0.35F, Color::rgb(0xff5214, 0.4F)}, {1, Color::rgb(0xb3121f, 0)}}};
    Range opacity{1, 1};
    Range size{0.35F, 0.55F};
    Curve sizeOverLife{{{0, 1}, {1, 0.2F}}};
    Range rotation;
    Range spin;
    float stretch = 0;

    EmitterShape shape = EmitterShape::Point;
    Vec3 boxSize{1};
    Range radius{0, 0.5F};
    float arc = 360;
    bool outward = false;
    Vec3 axis{0, 1, 0};

    Range speed{0.3F, 0.9F};
    Vec3 direction{0, 1, 0};
    float spread = 50;
    bool flat = false;
    Vec3 acceleration{0};
    float drag = 0;
    float wind = 1;
    ParticleSpace space = ParticleSpace::World;
    float inheritVelocity = 0;

    float turbulence = 0;
    float turbulenceSize = 2;
    Range radialAcceleration;
    Range tangentialAcceleration;
    Range orbitSpeed;
    bool converges = false;
    Range endRadius;
    ParticleCollision collision = ParticleCollision::None;
    float bounce = 0.4F;
    float friction = 0.2F;

    float delay = 0;
    std::optional<float> duration;
    int total = 0;
    std::optional<float> repeat;
    float prewarm = 0;
    int maxParticles = particleBudget;
    std::vector<TimedBurst> bursts;

    Color colorVariation{0, 0, 0, 0};
    Color endColorVariation{0, 0, 0, 0};
    bool colorDrifts = false;
    float opacityRate = 0;
    float growthRate = 0;
    Range growthByEnd;
    float aspect = 1;

    int sheetColumns = 1;
    int sheetRows = 1;
    std::optional<float> frameRate;
    bool randomFrame = false;

    /// Whether it needs to know how long it has been running.
    bool isTimed() const { return delay > 0 || duration || total > 0 || !bursts.empty(); }
    /// Seconds from its start to its last birth; nothing if it never stops.
    std::optional<float> lastBirth() const;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
