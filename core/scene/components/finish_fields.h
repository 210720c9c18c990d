#pragma once

#include "core/scene/components/finish.h"
#include "core/schema/fields/descriptor_builder.h"

namespace covey {

/// Adds the fields of a Finish to those of a component that has them.
template <class Owner>
void addFinishFields(DescriptorBuilder<Owner>& fields) {
    fields
        .add(&Finish::roughness, "roughness", "Roughness",
             "At 0 the surface is mirror-smooth, and at 1 it is like chalk.")
        .limits(0, 1)
        .slider(0, 1)
        .noneMeans("From material")
        .effect(Effect::Visual);
    fields
        .add(&Finish::metalness, "metalness", "Metalness",
             "At 1 the surface is bare metal, which reflects in its own color.")
        .limits(0, 1)
        .slider(0, 1)
        .noneMeans("From material")
        .effect(Effect::Visual);
    fields.add(&Finish::opacity, "opacity", "Opacity", "Below 1, the surface is see-through.")
        .limits(0, 1)
        .slider(0, 1)
        .effect(Effect::Visual);
    fields
        .add(&Finish::emission, "emission", "Emission",
             "Makes the surface glow with this many times its color. It lights nothing else.")
        .limits(0, 1000)
        .slider(0, 10)
        .effect(Effect::Visual);
}

}  // namespace covey
