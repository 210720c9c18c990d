#include "core/scene/components/spawner.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Spawner::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Spawner> fields("spawner", "Spawner", "Makes the entity many agents, its members.",
                                          Effect::Restart);
        const Value::Array volumes{"box", "sphere", "ring"};
        fields.choice(&Spawner::shape, "shape", "Shape",
                      "A box or sphere is filled at random. A ring is evenly spaced, and lies flat unless the agent's "
                      "plane is XY. Points give one member each.",
                      {{"box", "Box"}, {"sphere", "Sphere"}, {"ring", "Ring"}, {"points", "Points"}});
        fields.add(&Spawner::count, "count", "Count", "How many members there are.")
            .limits(0, 1e7)
            .slider(1, 2000)
            .shownWhen("shape", volumes);
        fields.add(&Spawner::size, "size", "Size", "The whole width, height and depth of the shape.")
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
            .add(&Spawner::rate, "rate", "Rate",
                 "Members born in a second, until all are. Without one, all are there at the start.")
            .unit("/s")
            .limits(0.001)
            .slider(0.1, 50)
            .noneMeans("All at once");
        fields
            .add(&Spawner::seed, "seed", "Seed",
                 "Another number gives this flock other random numbers, and no other flock.")
            .limits(0)
            .slider(0, 100);
        fields
            .add(&Spawner::hidden, "hidden", "Hidden",
                 "The numbers of members that take part in the motion, but are not shown or exported.")
            .limits(0)
            .noneMeans("No member")
            .effect(Effect::Visual);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
