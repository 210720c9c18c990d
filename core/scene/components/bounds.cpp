#include "core/scene/components/bounds.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Bounds::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Bounds> fields("bounds", "Bounds",
                                         "An upright box, sphere or cylinder that holds this entity's agents.");
        fields.choice(&Bounds::shape, "shape", "Bounds shape",
                      "A sphere or a cylinder is stretched to fill the size, and leaves a flock no corners.",
                      {{"box", "Box"}, {"sphere", "Sphere"}, {"cylinder", "Cylinder"}});
        fields.add(&Bounds::center, "center", "Center", "The middle of the bounds, relative to the entity's parent.")
            .unit("m");
        fields.add(&Bounds::size, "size", "Bounds size", "The full width, height and depth.").unit("m").limits(0);
        fields.choice(
            &Bounds::mode, "mode", "At the walls",
            "Turn steers away in time. Bounce rebounds. Wrap jumps to the far side. Clamp holds agents at the wall.",
            {{"turn", "Turn"}, {"bounce", "Bounce"}, {"wrap", "Wrap"}, {"clamp", "Clamp"}});
        fields.add(&Bounds::margin, "margin", "Turn margin", "How far from a wall the turn begins.")
            .unit("m")
            .limits(0)
            .slider(0, 15)
            .shownWhen("mode", {"turn"});
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
