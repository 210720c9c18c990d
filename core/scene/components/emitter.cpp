#include "core/scene/components/emitter.h"

#include "core/schema/table_builder.h"

namespace covey {

const Table& Emitter::table() {
    static const Table table = [] {
        TableBuilder<Emitter> fields("emitter", "Emitter", "Gives off particles. Under a spawner, every member does.");
        fields.add(&Emitter::rate, "rate", "Rate", "Particles born in a second, from each member.")
            .unit("/s")
            .limits(0, 1e7)
            .slider(0, 300);
        fields.add(&Emitter::lifetime, "lifetime", "Lifetime", "How long a particle lives.")
            .unit("s")
            .limits(0, 1e6)
            .slider(0, 5);
        fields.group("Motion");
        fields.add(&Emitter::speed, "speed", "Speed", "How fast a particle leaves.").unit("m/s").slider(0, 10);
        fields.add(&Emitter::direction, "direction", "Direction",
                   "Which way particles leave, in the emitter's own axes. An agent's front is +Z.");
        fields.add(&Emitter::spread, "spread", "Spread", "The whole cone around the direction in which they leave.")
            .unit("°")
            .limits(0, 360)
            .slider(0, 360);
        fields
            .add(&Emitter::acceleration, "acceleration", "Acceleration",
                 "A steady pull, such as gravity, in the axes of the particles' space.")
            .unit("m/s²");
        fields.choice(&Emitter::space, "space", "Space",
                      "World particles are left behind as a trail. Local ones move rigidly with the emitter.",
                      {{"world", "World"}, {"local", "Local"}});
        fields.group("Look");
        fields.add(&Emitter::size, "size", "Size", "How wide a particle is.")
            .unit("m")
            .limits(0)
            .slider(0, 3)
            .effect(Effect::Visual);
        fields
            .add(&Emitter::sizeOverLife, "sizeOverLife", "Size over life", "Multiplies the size, from birth to death.")
            .limits(0, 1000)
            .slider(0, 2)
            .effect(Effect::Visual);
        fields
            .add(&Emitter::colorOverLife, "colorOverLife", "Color over life",
                 "Its color and opacity, from birth to death.")
            .effect(Effect::Visual);
        fields
            .choice(&Emitter::blend, "blend", "Blend",
                    "Additive particles glow, as fire does. Alpha ones cover, as smoke does.",
                    {{"additive", "Additive"}, {"alpha", "Alpha"}})
            .effect(Effect::Visual);
        return fields.finish();
    }();
    return table;
}

}  // namespace covey
