#include "core/scene/reference_page.h"

#include <fmt/format.h>

#include <set>
#include "core/scene/components.h"
#include "core/scene/entity.h"
#include "core/scene/settings.h"
#include "core/schema/fields/value_check.h"
#include "core/schema/json/json_writer.h"

namespace covey {
namespace {

constexpr std::string_view introduction = R"(# Component reference

`covey schema --markdown` prints this page from the same tables that drive the file and the inspector.
[The scene file](scene-format.md) explains how the parts fit together.

The last column says what a change does while the scene plays: `visual` changes only the picture, `live` carries on
from the present state, and `restart` sends the entity's members (for a setting, all members) back to their start.
A walker that has no `height` is [as tall as it is drawn](crowds.md#walking), so an edit of its look is `live`.
In a field with a †, `"$name"` may also be [a counter or a fact](minds.md), so that each member has its own value.
)";

std::string_view nameOf(Effect effect) {
    if (effect == Effect::Visual) return "visual";
    return effect == Effect::Live ? "live" : "restart";
}

std::string rowOf(const Field& field) {
    std::string help(field.help);
    if (field.shownWhen) {
        std::string values;
        for (const Value& value : field.shownWhen->values)
            values += (values.empty() ? "" : ", ") + writeJsonLine(value);
        help += fmt::format(" Applies when `{}` is {}.", field.shownWhen->key, values);
    }
    if (field.isPerMember) help += " †";
    std::string defaultValue = fmt::format("`{}`", writeJsonLine(field.defaultValue));
    if (field.isRequired()) defaultValue = "required";
    const std::string unit = field.unit.empty() ? "" : fmt::format(" ({})", field.unit);
    return fmt::format("| `{}` | {} | {}{} | {} | {} |\n", field.key, help, expectation(field), unit, defaultValue,
                       nameOf(field.effect));
}

/// A type that several lists share, as those of actions and conditions do, gets one section.
void appendSection(std::string& page, const TypeDescriptor& descriptor, std::string_view heading,
                   std::set<const TypeDescriptor*>& written) {
    page += fmt::format("\n{} `{}`\n\n{}{}\n\n", heading, descriptor.key, descriptor.help,
                        descriptor.takesProperties ? " Its numbers can be `\"$name\"`." : "");
    page += descriptor.fields.empty()
                ? "It has no fields.\n"
                : "| field | meaning | takes | default | change |\n| --- | --- | --- | --- | --- |\n";
    for (const Field& field : descriptor.fields) page += rowOf(field);
    for (const Field& field : descriptor.fields)
        for (const TypeDescriptor* item : field.descriptors)
            if (written.insert(item).second) appendSection(page, *item, fmt::format("### {}:", field.label), written);
}

}  // namespace

std::string referencePage() {
    std::string page(introduction);
    std::set<const TypeDescriptor*> written;
    appendSection(page, Settings::descriptor(), "##", written);
    appendSection(page, EntityHeader::descriptor(), "##", written);
    for (const Field& component : Components::descriptor().fields)
        appendSection(page, *component.descriptors.front(), "##", written);
    return page;
}

}  // namespace covey
