#include "core/scene/components/properties.h"

#include <fmt/format.h>

#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

std::optional<Conflict> findRangeConflict(const Property& property) {
    if (property.min <= property.max) return std::nullopt;
    return Conflict{"min", fmt::format("min, {}, is above max, {}; lower min or raise max", property.min, property.max),
                    "max"};
}

}  // namespace

const TypeDescriptor& Property::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Property> fields("property", "Property", "A number with a name of your own.", Effect::Visual);
        fields.check(findRangeConflict);
        fields.add(&Property::id, "id", "Name", "Number fields use the property by this name, as $name.")
            .names(TextKind::Id);
        fields.add(&Property::value, "value", "Value", "The number that fields get for this $name.")
            .effect(Effect::Live)
            .describedBy({"min", "max", "help"})
            .headsItem();
        fields.add(&Property::exposed, "exposed", "Show in player", "Gives the property a slider in the player.");
        fields.group("Slider");
        fields.add(&Property::min, "min", "Min", "The low end of its slider.");
        fields.add(&Property::max, "max", "Max", "The high end of its slider.");
        fields.add(&Property::help, "help", "Tooltip", "The text that shows when the pointer rests on the property.");
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Properties::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Properties> fields(
            "properties", "Properties",
            "Your own named numbers. Any number of an agent, a goal, a rule, a state machine, an emitter or an "
            "appearance, here or in a child, can be $name instead.");
        fields.list(&Properties::values, "values", "Properties", "The properties, each with an id.")
            .itemName("property");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
