#include "core/scene/components/emitter.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

using EmitterFields = DescriptorBuilder<Emitter>;

template <class T>
FieldOptions addVisual(EmitterFields& fields, T Emitter::* member, std::string_view key, std::string_view label,
                       std::string_view help) {
    return fields.add(member, key, label, help).effect(Effect::Visual);
}

void addLook(EmitterFields& fields) {
    fields.group("Look");
    addVisual(fields, &Emitter::sprite, "sprite", "Sprite",
              "The picture that each particle shows, tinted by its color.")
        .names(TextKind::Sprite);
    fields
        .choice(&Emitter::blend, "blend", "Blend mode",
                "Additive particles glow, as fire does. Alpha ones cover, as smoke does.",
                {{"additive", "Additive"},
                 {"alpha", "Alpha"},
                 {"screen", "Screen"},
                 {"multiply", "Multiply"},
                 {"multiplyTwice", "Multiply ×2"},
                 {"subtract", "Subtract"},
                 {"replace", "Replace"}})
        .effect(Effect::Visual);
    addVisual(fields, &Emitter::colorOverLife, "colorOverLife", "Color over life",
              "A particle's color and opacity, from birth to death.");
    addVisual(fields, &Emitter::opacity, "opacity", "Opacity",
              "Multiplies the color's opacity. It is clamped to between 0 and 1.")
        .limits(-1000, 1000)
        .slider(0, 1);
    addVisual(fields, &Emitter::size, "size", "Size", "How wide a particle is. At 0 or below it is not seen.")
        .unit("m")
        .slider(0, 3);
    addVisual(fields, &Emitter::sizeOverLife, "sizeOverLife", "Size over life",
              "Multiplies the size, from birth to death.")
        .limits(0, 1000)
        .slider(0, 2);
    addVisual(fields, &Emitter::rotation, "rotation", "Rotation",
              "How far the sprite is turned at birth, anticlockwise.")
        .unit("°")
        .limits(-1e6, 1e6)
        .slider(-180, 180);
    addVisual(fields, &Emitter::spin, "spin", "Spin", "How fast the sprite turns.")
        .unit("°/s")
        .limits(-1e6, 1e6)
        .slider(-360, 360);
    addVisual(fields, &Emitter::stretch, "stretch", "Velocity stretch",
              "Stretches a particle by the distance that it travels in this time.")
        .unit("s")
        .limits(0, 1000)
        .slider(0, 0.3);
}

void addShape(EmitterFields& fields) {
    fields.group("Shape");
    fields.choice(&Emitter::shape, "shape", "Emitter shape",
                  "Where particles are born. From a cone they fan out by how far from its middle they start.",
                  {{"point", "Point"}, {"box", "Box"}, {"sphere", "Sphere"}, {"ring", "Ring"}, {"cone", "Cone"}});
    fields.add(&Emitter::boxSize, "boxSize", "Box size", "The whole extents of the box.")
        .unit("m")
        .limits(0, 1e6)
        .shownWhen("shape", {"box"});
    fields
        .add(&Emitter::radius, "radius", "Radius",
             "How far from the center particles are born. Below 0 is on the far side.")
        .unit("m")
        .limits(-1e6, 1e6)
        .slider(0, 5)
        .shownWhen("shape", {"sphere", "ring", "cone"});
    fields.add(&Emitter::arc, "arc", "Arc", "How much of the ring is used, around the direction.")
        .unit("°")
        .limits(0, 360)
        .slider(0, 360)
        .shownWhen("shape", {"ring"});
    fields
        .add(&Emitter::outward, "outward", "Emit outward",
             "Particles leave away from the center, and ignore Direction.")
        .shownWhen("shape", {"box", "sphere", "ring"});
    fields.add(&Emitter::axis, "axis", "Axis",
               "Rings and flat spreads lie at right angles to this axis. Swirls and orbits turn about it.");
}

void addMotion(EmitterFields& fields) {
    fields.group("Motion");
    fields.add(&Emitter::speed, "speed", "Speed", "A particle's speed at birth.")
        .perMember()
        .unit("m/s")
        .limits(-1e6, 1e6)
        .slider(0, 10);
    fields.add(&Emitter::direction, "direction", "Direction",
               "Which way particles leave, in the emitter's own axes. An agent's front is +Z.");
    fields.add(&Emitter::spread, "spread", "Spread", "The full angle of the cone in which particles leave.")
        .unit("°")
        .limits(0, 360)
        .slider(0, 360);
    fields.add(&Emitter::flat, "flat", "Spread in a fan",
               "Spreads particles in a fan at right angles to the axis, not in a cone.");
    fields
        .add(&Emitter::acceleration, "acceleration", "Acceleration",
             "A steady pull, such as gravity, in the axes of the particles' space.")
        .unit("m/s²")
        .limits(-1e6, 1e6);
    fields.add(&Emitter::drag, "drag", "Drag", "How quickly the air slows particles.")
        .unit("/s")
        .limits(0, 1e6)
        .slider(0, 5);
    fields.choice(&Emitter::space, "space", "Simulation space",
                  "World particles are left behind as a trail. Local ones move rigidly with the emitter.",
                  {{"world", "World"}, {"local", "Local"}});
    fields
        .add(&Emitter::inheritVelocity, "inheritVelocity", "Inherit velocity",
             "The share of its agent's velocity that a particle starts with.")
        .limits(-100, 100)
        .slider(0, 1)
        .shownWhen("space", {"world"});
}

void addForces(EmitterFields& fields) {
    fields.foldedGroup("Forces and collision");
    fields.add(&Emitter::wind, "wind", "Wind influence", "The share of the wind's velocity that particles take up.")
        .limits(0, 10)
        .slider(0, 1)
        .shownWhen("space", {"world"});
    fields
        .add(&Emitter::turbulence, "turbulence", "Turbulence", "The strength of the eddies that swirl particles about.")
        .unit("m/s²")
        .limits(0, 1e6)
        .slider(0, 20);
    fields.add(&Emitter::turbulenceSize, "turbulenceSize", "Eddy size", "How wide an eddy is.")
        .unit("m")
        .limits(0.001, 1e6)
        .slider(0.1, 10);
    fields
        .add(&Emitter::radialAcceleration, "radialAcceleration", "Radial force",
             "Pushes particles away from where the emitter was at their birth. Below 0, it pulls.")
        .unit("m/s²")
        .limits(-1e6, 1e6)
        .slider(-10, 10);
    fields
        .add(&Emitter::tangentialAcceleration, "tangentialAcceleration", "Tangential force",
             "Pushes particles round the axis, anticlockwise.")
        .unit("m/s²")
        .limits(-1e6, 1e6)
        .slider(-10, 10);
    fields.add(&Emitter::orbitSpeed, "orbitSpeed", "Orbit speed", "How fast particles circle the axis, anticlockwise.")
        .unit("°/s")
        .limits(-1e6, 1e6)
        .slider(-360, 360);
    fields.add(&Emitter::converges, "converges", "Move to a radius",
               "Moves particles steadily to the end radius, which they reach as they die.");
    fields.add(&Emitter::endRadius, "endRadius", "End radius", "How far from the axis particles end.")
        .unit("m")
        .limits(0, 1e6)
        .slider(0, 5)
        .shownWhen("converges", {true});
    fields
        .choice(&Emitter::collision, "collision", "Collision",
                "What a particle in the world does when it hits an obstacle, or the ground from above.",
                {{"none", "Pass through"}, {"bounce", "Bounce"}, {"die", "Die"}})
        .shownWhen("space", {"world"});
    fields
        .add(&Emitter::bounce, "bounce", "Bounce",
             "The share of a particle's speed into the surface that it rebounds with.")
        .limits(0, 1)
        .slider(0, 1)
        .shownWhen("collision", {"bounce"});
    fields
        .add(&Emitter::friction, "friction", "Friction",
             "How much a hit slows a particle along the surface. Harder hits slow it more.")
        .limits(0, 10)
        .slider(0, 1)
        .shownWhen("collision", {"bounce"});
}

void addTiming(EmitterFields& fields) {
    fields.foldedGroup("Timing and bursts");
    fields
        .add(&Emitter::delay, "delay", "Delay",
             "The wait before emitting, after a member is born or switches the emitter on.")
        .unit("s")
        .limits(0, 1e5)
        .slider(0, 5);
    fields.add(&Emitter::duration, "duration", "Duration", "How long the emitter runs at its rate.")
        .unit("s")
        .limits(0, 1e5)
        .slider(0, 5)
        .noneMeans("Endless");
    fields
        .add(&Emitter::total, "total", "Total particles",
             "Each member stops emitting after this many, not counting bursts. 0 is no limit.")
        .limits(0, 1e9)
        .slider(0, 1000);
    fields
        .add(&Emitter::repeat, "repeat", "Repeat every",
             "Restarts the duration, the total and the bursts after this time.")
        .unit("s")
        .limits(0.01, 1e5)
        .slider(0.1, 10)
        .noneMeans("Never");
    fields
        .add(&Emitter::prewarm, "prewarm", "Pre-warm",
             "The scene starts as if the emitter had been running for this long.")
        .unit("s")
        .limits(0, 60)
        .slider(0, 10);
    fields
        .add(&Emitter::maxParticles, "maxParticles", "Max particles",
             "No particles are born while this many are alive, over all members.")
        .limits(0, particleBudget)
        .slider(0, 5000);
    fields.list(&Emitter::bursts, "bursts", "Bursts", "Many particles at once, beside those of its rate.")
        .itemName("burst");
}

void addVariety(EmitterFields& fields) {
    fields.foldedGroup("Variation");
    addVisual(fields, &Emitter::colorVariation, "colorVariation", "Start color jitter",
              "Each color channel varies at random by up to this much at birth.");
    addVisual(fields, &Emitter::endColorVariation, "endColorVariation", "End color jitter",
              "Each color channel varies at random by up to this much at death.");
    addVisual(fields, &Emitter::colorDrifts, "colorDrifts", "Tint drifts",
              "Picks the start and end jitter independently, so a particle's tint drifts.");
    addVisual(fields, &Emitter::opacityRate, "opacityRate", "Opacity rate", "Added to the opacity in each second.")
        .unit("/s")
        .limits(-1e6, 1e6)
        .slider(-2, 2);
    addVisual(fields, &Emitter::growthRate, "growthRate", "Growth rate", "Added to the size in each second.")
        .unit("m/s")
        .limits(-1e6, 1e6)
        .slider(-2, 2);
    addVisual(fields, &Emitter::growthByEnd, "growthByEnd", "Added size",
              "This much is added to the size by a particle's death, on top of Size over life.")
        .unit("m")
        .slider(0, 3);
    addVisual(fields, &Emitter::aspect, "aspect", "Aspect ratio", "Multiplies the sprite's height.")
        .limits(0.001, 1000)
        .slider(0.1, 4);

    fields.foldedGroup("Sprite sheet");
    addVisual(fields, &Emitter::sheetColumns, "sheetColumns", "Columns", "How many frames the image has across.")
        .limits(1, 64)
        .slider(1, 16);
    addVisual(fields, &Emitter::sheetRows, "sheetRows", "Rows",
              "How many frames the image has down. They play row by row from the top left.")
        .limits(1, 64)
        .slider(1, 16);
    addVisual(fields, &Emitter::frameRate, "frameRate", "Frame rate",
              "How fast the frames loop. If empty, they play once over a particle's life.")
        .unit("/s")
        .limits(0, 1000)
        .slider(0, 60)
        .noneMeans("Once per life");
    addVisual(fields, &Emitter::randomFrame, "randomFrame", "Random start", "Each particle starts on a random frame.");
}

}  // namespace

std::optional<float> Emitter::lastBirth() const {
    if (repeat || (rate > 0 && !duration && total == 0)) return std::nullopt;
    float last = rate > 0 ? std::min(duration.value_or(1e9F), total > 0 ? float(total) / rate : 1e9F) : 0;
    for (const TimedBurst& burst : bursts) last = std::max(last, burst.time);
    return delay + last;
}

const TypeDescriptor& TimedBurst::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<TimedBurst> fields("timedBurst", "Burst", "Many particles at one moment.");
        fields.add(&TimedBurst::time, "time", "Time", "When the burst fires, counted from the end of the delay.")
            .unit("s")
            .limits(0, 1e5)
            .slider(0, 5);
        fields.add(&TimedBurst::count, "count", "Count", "How many particles each member gives off.")
            .limits(0, particleBudget)
            .slider(1, 500)
            .headsItem();
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Emitter::descriptor() {
    static const TypeDescriptor descriptor = [] {
        EmitterFields fields("emitter", "Emitter", "Gives off particles. Under a spawner, every member does.");
        fields.takeNames(Names::PerMember);
        fields.add(&Emitter::rate, "rate", "Emission rate", "Particles born in a second, from each member.")
            .unit("/s")
            .limits(0, 1e7)
            .slider(0, 300);
        fields.add(&Emitter::lifetime, "lifetime", "Lifetime", "How long a particle lives.")
            .unit("s")
            .limits(0, 1e6)
            .slider(0, 5);
        fields.takeNames(Names::Properties);
        addLook(fields);
        addShape(fields);
        addMotion(fields);
        addForces(fields);
        addTiming(fields);
        addVariety(fields);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
