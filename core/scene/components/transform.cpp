#include "core/scene/components/transform.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Transform::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Transform> fields(
            "transform", "Transform", "Where the entity is, relative to its parent. For agents, where they start.",
            Effect::Restart);
        fields.add(&Transform::position, "position", "Position", "The position relative to the parent. Y is up.")
            .unit("m");
        fields.add(&Transform::rotation, "rotation", "Rotation", "The rotation about Z, then X, then Y.").unit("°");
        fields
            .add(&Transform::scale, "scale", "Scale",
                 "The scale along the entity's own axes. A spawner's members keep their size.")
            .limits(-1e6, 1e6);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
