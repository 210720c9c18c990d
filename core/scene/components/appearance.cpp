#include "core/scene/components/appearance.h"

#include "core/schema/table_builder.h"

namespace covey {

const Table& Appearance::table() {
    static const Table table = [] {
        TableBuilder<Appearance> fields("appearance", "Appearance", "How it is drawn. An agent without one is a dart.",
                                        Effect::Visual);
        const Value::Array visible{"dart", "bird", "fish", "walker", "sphere", "box", "cylinder"};
        fields.choice(&Appearance::shape, "shape", "Shape",
                      "A built-in shape. Birds flap, fish swim and walkers stride.",
                      {{"dart", "Dart"},
                       {"bird", "Bird"},
                       {"fish", "Fish"},
                       {"walker", "Walker"},
                       {"sphere", "Sphere"},
                       {"box", "Box"},
                       {"cylinder", "Cylinder"},
                       {"none", "None"}});
        fields.add(&Appearance::color, "color", "Color", "The color of the shape. Shapes are opaque.")
            .shownWhen("shape", visible);
        fields
            .add(&Appearance::scale, "scale", "Scale",
                 "At 1, an agent's shape fits its radius, and any other is a meter across.")
            .limits(0, 1e6)
            .slider(0.1, 5)
            .shownWhen("shape", visible);
        return fields.finish();
    }();
    return table;
}

}  // namespace covey
