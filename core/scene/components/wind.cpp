#include "core/scene/components/wind.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Wind::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Wind> fields("wind", "Wind", "Blows on cloth, particles and agents. Several winds add up.");
        fields.add(&Wind::direction, "direction", "Direction", "Where it blows to, in the entity's own axes.")
            .slider(-1, 1);
        fields.add(&Wind::speed, "speed", "Speed", "Its mean speed.").unit("m/s").limits(0, 200).slider(0, 25);
        fields.add(&Wind::gusts, "gusts", "Gusts", "How much it swells and veers, as a share of its speed.")
            .limits(0, 1)
            .slider(0, 1);
        fields.add(&Wind::gustSeconds, "gustSeconds", "Gust time", "About how long it is from one gust to the next.")
            .unit("s")
            .limits(0.05, 1e4)
            .slider(0.5, 10);
        fields.add(&Wind::gustSize, "gustSize", "Gust size", "About how far it is from one gust to the next.")
            .unit("m")
            .limits(0.05, 1e6)
            .slider(1, 60);
        fields.add(&Wind::volume, "volume", "Within", "The volume that it blows in.")
            .names(TextKind::Volume)
            .noneMeans("Everywhere");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
