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
        fields.add(&Light::intensity, "intensity", "Intensity", "1 shows a surface that faces it in its full color.")
            .limits(0, 1e6)
            .slider(0, 5);
        fields.add(&Light::range, "range", "Range", "The distance at which it is half as bright.")
            .unit("m")
            .limits(0.001)
            .slider(0.5, 50)
            .shownWhen("type", {"point", "spot"});
        fields.add(&Light::coneAngle, "coneAngle", "Cone angle", "The whole cone that it lights.")
            .unit("°")
            .limits(1, 180)
            .slider(1, 180)
            .shownWhen("type", {"spot"});
        fields.add(&Light::shadows, "shadows", "Shadows", "Whether things in its way cast shadows.");
        fields
            .add(&Light::softness, "softness", "Softness",
                 "How wide it looks from what it lights, which blurs the shadows. The sun is half a degree wide.")
            .unit("°")
            .limits(0, 45)
            .slider(0, 20)
            .shownWhen("shadows", {true});
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
