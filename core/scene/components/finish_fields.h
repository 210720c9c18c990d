#pragma once

#include "core/scene/components/finish.h"
#include "core/schema/fields/descriptor_builder.h"

namespace covey {

/// Adds the fields of a Finish to those of a component that has them.
template <class Owner>
void addFinishFields(DescriptorBuilder<Owner>& fields) {
    fields.add(&Finish::roughness, "roughness", "Roughness", "0 is a mirror's polish, and 1 is chalk.")
        .limits(0, 1)
        .slider(0, 1)
        .noneMeans("The mesh's own")
        .effect(Effect::Visual);
    fields.add(&Finish::metalness, "metalness", "Metalness", "At 1 it is bare metal, which reflects in its own color.")
        .limits(0, 1)
        .slider(0, 1)
        .noneMeans("The mesh's own")
        .effect(Effect::Visual);
    fields.add(&Finish::opacity, "opacity", "Opacity", "Below 1, what is behind it shows through.")
        .limits(0, 1)
        .slider(0, 1)
        .effect(Effect::Visual);
    fields.add(&Finish::emission, "emission", "Emission", "It gives off this many times its color, and lights nothing.")
        .limits(0, 1000)
        .slider(0, 10)
        .effect(Effect::Visual);
}

}  // namespace covey
