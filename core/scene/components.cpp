#include "core/scene/components.h"

#include "core/assets/shapes/shapes.h"
#include "core/schema/fields/descriptor_builder.h"

namespace covey {

float Components::walkerHeight() const {
    const Agent body = agent.value_or(Agent{});
    if (body.height) return *body.height;
    if (!appearance || !appearance->model.empty() || !hasLegs(appearance->shape)) return 2 * body.radius;
    return body.radius *
           ((appearance->shape == Shape::Deer ? deerHeightInRadii : personHeightInRadii) * appearance->scale);
}

bool Components::isAsTallAsModel() const {
    return agent && agent->isWalker() && !agent->height && appearance && !appearance->model.empty();
}

const TypeDescriptor& Components::descriptor() {
    static const TypeDescriptor descriptor = [] {
        // This order is that of the file and the inspector.
        DescriptorBuilder<Components> fields("components", "Components", "What the entity is made of.");
        fields.record(&Components::properties);
        fields.record(&Components::transform);
        fields.record(&Components::cache);
        fields.record(&Components::layers);
        fields.record(&Components::checks);
        fields.record(&Components::spawner);
        fields.record(&Components::agent);
        fields.record(&Components::flight);
        fields.record(&Components::swimming);
        fields.record(&Components::behavior);
        fields.record(&Components::rules);
        fields.record(&Components::stateMachine);
        fields.record(&Components::controller);
        fields.record(&Components::bounds);
        fields.record(&Components::path);
        fields.record(&Components::text);
        fields.record(&Components::obstacle);
        fields.record(&Components::volume);
        fields.record(&Components::link);
        fields.record(&Components::emitter);
        fields.record(&Components::cloth);
        fields.record(&Components::wind);
        fields.record(&Components::sound);
        fields.record(&Components::music);
        fields.record(&Components::appearance);
        fields.record(&Components::light);
        fields.record(&Components::camera);
        fields.record(&Components::animation);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
