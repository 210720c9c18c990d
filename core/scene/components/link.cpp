#include "core/scene/components/link.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Link::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Link> fields("link", "Link", "Lets walkers that navigate cross from here to its end.");
        fields.choice(&Link::kind, "kind", "Kind",
                      "A jump is an arc. A drop steps off and falls, and is never taken back. A ladder is climbed.",
                      {{"jump", "Jump"}, {"drop", "Drop"}, {"ladder", "Ladder"}});
        fields.add(&Link::end, "end", "End", "A point on the ground at the far side, in the entity's own axes.")
            .unit("m");
        fields.add(&Link::oneWay, "oneWay", "One way", "It is not taken from its end back to its start.")
            .shownWhen("kind", {"jump", "ladder"});
        fields.add(&Link::speed, "speed", "Speed", "How fast it is crossed. A slow link counts as a longer way.")
            .unit("m/s")
            .limits(0.001, 1e4)
            .slider(0.1, 10)
            .noneMeans("By its kind");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
