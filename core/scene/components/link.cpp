#include "core/scene/components/link.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Link::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Link> fields("link", "Link",
                                       "A jump, drop or ladder that walkers with a Navigate goal can take.");
        fields.choice(&Link::kind, "kind", "Type", "A jump is an arc. A drop is a one-way fall. A ladder is climbed.",
                      {{"jump", "Jump"}, {"drop", "Drop"}, {"ladder", "Ladder"}});
        fields.add(&Link::end, "end", "End point", "A point on the ground at the far side, in the entity's own axes.")
            .unit("m");
        fields.add(&Link::oneWay, "oneWay", "One way", "Walkers cross only from the start to the end.")
            .shownWhen("kind", {"jump", "ladder"});
        fields
            .add(&Link::speed, "speed", "Speed",
                 "How fast walkers cross. If empty, it is 1.5 times their max speed, or 0.4 times on a ladder.")
            .unit("m/s")
            .limits(0.001, 1e4)
            .slider(0.1, 10)
            .noneMeans("Automatic");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
