#include "core/scene/components/appearance.h"

#include "core/scene/components/finish_fields.h"

namespace covey {

std::string Appearance::meshName() const {
    if (!model.empty()) return model.substr(model.rfind('/') + 1);
    return std::string(descriptor().find("shape")->choices.at(std::size_t(shape)).key);
}

const TypeDescriptor& Appearance::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Appearance> fields("appearance", "Appearance",
                                             "How the entity is drawn. An agent with no appearance is a dart.",
                                             Effect::Visual);
        fields.takeNames(Names::Properties);
        const Value::Array visible{"dart", "bird",   "bat",    "butterfly", "fish",    "shark",
                                   "deer", "walker", "sphere", "box",       "cylinder"};
        fields.choice(&Appearance::shape, "shape", "Shape",
                      "A built-in shape. Wings beat, tails sweep and legs stride to suit how it moves.",
                      {{"dart", "Dart"},
                       {"bird", "Bird"},
                       {"bat", "Bat"},
                       {"butterfly", "Butterfly"},
                       {"fish", "Fish"},
                       {"shark", "Shark"},
                       {"deer", "Deer"},
                       {"walker", "Person"},
                       {"sphere", "Sphere"},
                       {"box", "Box"},
                       {"cylinder", "Cylinder"},
                       {"none", "None"}});
        fields.add(&Appearance::color, "color", "Color", "The color of the shape. Once set, it tints a model.")
            .shownWhen("shape", visible);
        fields
            .add(&Appearance::colorVariation, "colorVariation", "Color variation",
                 "How far members' colors differ. A little gives lighter and darker ones, and 1 gives any hue.")
            .limits(0, 1)
            .slider(0, 1)
            .shownWhen("shape", visible);
        fields
            .add(&Appearance::scale, "scale", "Display scale",
                 "Resizes what is drawn. At 1, a shape fits the agent's radius, or is 1 m across with no agent.")
            .limits(0, 1e6)
            .slider(0.1, 5)
            .perMember()
            .shownWhen("shape", visible);
        fields.add(&Appearance::model, "model", "Model", "A .glb or .gltf file, which is drawn in place of the shape.")
            .names(TextKind::Model);
        fields.foldedGroup("Color by value");
        fields
            .add(&Appearance::colorBy, "colorBy", "Color by",
                 "A counter or a fact that picks each member's color from the ramp.")
            .names(TextKind::Value)
            .noneMeans("Nothing");
        fields
            .add(&Appearance::colorRange, "colorRange", "Value range",
                 "The values that map to the two ends of the ramp.")
            .slider(0, 10);
        fields.add(&Appearance::colorRamp, "colorRamp", "Color ramp", "The colors across the range.");
        fields.foldedGroup("Surface");
        addFinishFields(fields);
        fields
            .add(&Appearance::tintedMaterial, "tintedMaterial", "Tinted material",
                 "The one material that takes the color and its variation, such as a shirt.")
            .names(TextKind::Material)
            .noneMeans("All");
        fields.foldedGroup("Model");
        fields.add(&Appearance::node, "node", "Node", "Draws only this node of the file. \"*\" draws all static nodes.")
            .names(TextKind::Node)
            .noneMeans("The whole file");
        fields
            .add(&Appearance::hiddenNodes, "hiddenNodes", "Hidden parts",
                 "These nodes and their children are not drawn, and Fit to agent ignores them.")
            .names(TextKind::Node)
            .noneMeans("None");
        fields.choice(&Appearance::forward, "forward", "Forward axis", "The axis along which the model's nose points.",
                      {{"+z", "+Z"}, {"-z", "-Z"}, {"+x", "+X"}, {"-x", "-X"}, {"+y", "+Y"}, {"-y", "-Y"}});
        fields.add(&Appearance::fit, "fit", "Fit to agent",
                   "Centers the model and sizes it to the agent's radius. With no agent, it keeps its size.");
        fields
            .add(&Appearance::clip, "clip", "Animation clip",
                 "The clip that plays, unless the state names another. \"*\" plays all at once. If empty, the motion "
                 "picks one.")
            .names(TextKind::Clip)
            .noneMeans("Automatic");
        fields
            .add(&Appearance::clipSpeed, "clipSpeed", "Clip travel speed",
                 "The agent's speed at which the clip plays at its normal rate. If empty, walks and runs match the "
                 "ground.")
            .unit("m/s")
            .limits(0.001)
            .slider(0.1, 15)
            .noneMeans("Automatic")
            .effect(Effect::Live);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
