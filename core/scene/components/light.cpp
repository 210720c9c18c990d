#include "core/scene/components/light.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Light::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Light> fields(
            "light", "Light", "Lights the shapes, along its own -Z. A scene's lights replace the built-in key light.",
            Effect::Visual);
        fields.choice(&Light::type, "type", "Type",
                      "Directional is like the sun, point like a bulb, and spot like a torch.",
                      {{"directional", "Directional"}, {"point", "Point"}, {"spot", "Spot"}});
        fields.add(&Light::color, "color", "Color", "The color of the light.");
        fields
            .add(&Light::intensity, "intensity", "Intensity",
                 "At 1, a surface that faces the light shows its full color.")
            .limits(0, 1e6)
            .slider(0, 5);
        fields.add(&Light::range, "range", "Range", "The distance at which the light is half as bright.")
            .unit("m")
            .limits(0.001)
            .slider(0.5, 50)
            .shownWhen("type", {"point", "spot"});
        fields.add(&Light::coneAngle, "coneAngle", "Cone angle", "The full angle of the spot's cone.")
            .unit("°")
            .limits(1, 180)
            .slider(1, 180)
            .shownWhen("type", {"spot"});
        fields.add(&Light::shadows, "shadows", "Shadows", "Whether things in its way cast shadows.");
        fields
            .add(&Light::softness, "softness", "Shadow softness",
                 "The light's angular size. Larger blurs shadows more; the sun is 0.5°.")
            .unit("°")
            .limits(0, 45)
            .slider(0, 20)
            .shownWhen("shadows", {true});
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
