#include "core/scene/components/spawner.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Spawner::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Spawner> fields(
            "spawner", "Spawner", "Turns the entity into a group of agents, called its members.", Effect::Restart);
        const Value::Array volumes{"box", "sphere", "ring"};
        fields.choice(&Spawner::shape, "shape", "Spawn shape",
                      "A box or sphere is filled at random. A ring is evenly spaced, and lies flat unless the agent's "
                      "plane is XY. Points give one member each.",
                      {{"box", "Box"}, {"sphere", "Sphere"}, {"ring", "Ring"}, {"points", "Points"}});
        fields.add(&Spawner::count, "count", "Count", "How many members there are.")
            .limits(0, 1e7)
            .slider(1, 2000)
            .shownWhen("shape", volumes);
        fields.add(&Spawner::size, "size", "Spawn size", "The whole width, height and depth of the shape.")
            .unit("m")
            .limits(0)
            .shownWhen("shape", volumes);
        fields.add(&Spawner::points, "points", "Points", "Where each member starts, in order.")
            .unit("m")
            .shownWhen("shape", {"points"});
        fields
            .add(&Spawner::speed, "speed", "Start speed",
                 "Added to each member's start velocity, in a random direction.")
            .unit("m/s")
            .limits(0)
            .slider(0, 20);
        fields
            .add(&Spawner::rate, "rate", "Spawn rate",
                 "How many members are born each second. If empty, all are there at the start.")
            .unit("/s")
            .limits(0.001)
            .slider(0.1, 50)
            .noneMeans("All at once");
        fields
            .add(&Spawner::seed, "seed", "Flock seed",
                 "Re-rolls the random numbers of this flock only. The scene seed re-rolls everything.")
            .limits(0)
            .slider(0, 100);
        fields
            .add(&Spawner::hidden, "hidden", "Hidden members",
                 "Members with these indexes are still simulated, but not shown or exported.")
            .limits(0)
            .noneMeans("None")
            .effect(Effect::Visual);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
