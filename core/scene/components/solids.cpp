#include "core/scene/components/solids.h"

#include "core/scene/components/finish_fields.h"

namespace covey {
namespace {

template <class Solid>
DescriptorBuilder<Solid> solidFields(std::string_view key, std::string_view label, std::string_view help) {
    DescriptorBuilder<Solid> fields(key, label, help);
    std::vector<Choice> shapes{{"box", "Box"}, {"sphere", "Sphere"}, {"cylinder", "Cylinder"}};
    if constexpr (std::is_same_v<Solid, Obstacle>) shapes.push_back({"mesh", "Mesh"});
    fields.choice(&SolidForm::shape, "shape", "Shape",
                  "A cylinder stands along its own Y. The transform turns and stretches any of them.",
                  std::move(shapes));
    fields.add(&SolidForm::size, "size", "Size", "The shape's full width, height and depth.")
        .unit("m")
        .limits(0)
        .shownWhen("shape", {"box", "sphere", "cylinder"});
    return fields;
}

}  // namespace

const TypeDescriptor& Volume::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = solidFields<Volume>(
            "volume", "Volume", "An invisible zone. A condition can ask who is inside, and routes can keep out of it.");
        fields
            .add(&Volume::cost, "cost", "Route cost",
                 "In planning routes, each meter inside the volume counts as this many.")
            .limits(1, 1e4)
            .slider(1, 20)
            .shownWhen("barred", {false});
        fields.add(&Volume::barred, "barred", "Blocks routes", "Routes never lead into this volume.");
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Obstacle::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            solidFields<Obstacle>("obstacle", "Obstacle", "A solid that no agent passes through, or sees through.");
        fields.add(&Obstacle::mesh, "mesh", "Mesh", "A .glb or .gltf file, at its own size and with its own materials.")
            .names(TextKind::Model)
            .shownWhen("shape", {"mesh"});
        fields.add(&Obstacle::node, "node", "Node", "Uses only this node of the file. \"*\" uses all static nodes.")
            .names(TextKind::Node)
            .noneMeans("The whole file")
            .shownWhen("shape", {"mesh"});
        fields.add(&Obstacle::blocksRoutes, "blocksRoutes", "Blocks routes",
                   "When off, routes ignore this obstacle, as suits an automatic door.");
        fields
            .add(&Obstacle::material, "material", "Sound material",
                 "A name such as wood, by which On contact notes pick the sound of a hit. It does not change the look.")
            .effect(Effect::Visual);
        fields.add(&Obstacle::visible, "visible", "Visible", "When off, the obstacle is not drawn but still blocks.")
            .effect(Effect::Visual);
        fields.add(&Obstacle::color, "color", "Color", "The obstacle's color.")
            .effect(Effect::Visual)
            .shownWhen("visible", {true});
        fields.foldedGroup("Surface");
        addFinishFields(fields);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
