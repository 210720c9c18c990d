#include "core/playback/recording.h"

#include <fmt/format.h>
#include <algorithm>
#include "core/scene/field_access.h"
#include "core/scene/resolve.h"
#include "core/scene/resolved_scene.h"
#include "core/schema/envelope.h"
#include "core/schema/json_reader.h"
#include "core/schema/json_writer.h"
#include "core/schema/problem_limit.h"
#include "core/schema/record_reader.h"
#include "core/schema/table_builder.h"

namespace covey {
namespace {

constexpr std::string_view inputFormat = "covey-input";
constexpr int inputVersion = 1;

template <class Change>
TableBuilder<Change> changeFields(std::string_view key, std::string_view help) {
    TableBuilder<Change> fields(key, key, help);
    fields.add(&Change::tick, "tick", "Tick", "The last tick before it takes effect.").limits(0, 1e12);
    fields.add(&Change::entity, "entity", "Entity", "Whose it is.").names(TextKind::Id);
    return fields;
}

void checkControls(const Recording& recording, const ResolvedScene& scene, Problems& problems) {
    for (std::size_t at = 0; at < recording.controls.size(); ++at) {
        const ControlChange& change = recording.controls[at];
        const std::optional<EntityIndex> entity = scene.find(change.entity);
        const Components none;
        const Components& has = entity ? *scene.entities[*entity].components : none;
        if (!has.controller || !has.hasMembers()) {
            problems.push_back(
                {fmt::format("controls.{}.entity", at),
                 fmt::format("the scene has no agent \"{}\" with a controller; is this input for another scene?",
                             change.entity)});
            return;
        }
        for (const std::string& button : change.buttons) {
            if (std::ranges::find(has.controller->buttons, button, &Button::id) != has.controller->buttons.end())
                continue;
            problems.push_back({fmt::format("controls.{}.buttons", at),
                                fmt::format(R"(the controller of "{}" has no button "{}")", change.entity, button)});
            return;
        }
    }
}

void checkProperties(const Recording& recording, Scene scene, Problems& problems) {
    for (std::size_t at = 0; at < recording.properties.size(); ++at) {
        const Result<Scene> changed = recording.properties[at].appliedTo(scene);
        const Problems found = changed ? resolve(*changed).problems() : changed.problems();
        if (const Problem* error = firstError(found)) {
            problems.push_back({fmt::format("properties.{}", at), error->text()});
            return;
        }
        scene = *changed;
    }
}

std::string linesOf(std::string_view key, const Value::Array& items) {
    std::string text;
    for (const Value& item : items) text += (text.empty() ? "\n    " : ",\n    ") + writeJsonLine(item);
    return items.empty() ? "" : fmt::format(",\n  \"{}\": [{}\n  ]", key, text);
}

}  // namespace

const Table& ControlChange::table() {
    static const Table table = [] {
        auto fields = changeFields<ControlChange>("control", "The state of a controller from a tick on.");
        fields.add(&Control::move, "move", "Move", "Where the keys send it, in the world.").limits(-1, 1);
        fields.add(&Control::pointer, "pointer", "Pointer", "Where the pointer is, in the world.");
        fields.add(&Control::buttons, "buttons", "Buttons", "The buttons that are down.").names(TextKind::Id);
        return fields.finish();
    }();
    return table;
}

const Table& PropertyChange::table() {
    static const Table table = [] {
        auto fields = changeFields<PropertyChange>("property", "A property's value from a tick on.");
        fields.add(&PropertyChange::property, "property", "Property", "The id of the property.").names(TextKind::Id);
        fields.add(&PropertyChange::value, "value", "Value", "Its new value.");
        return fields.finish();
    }();
    return table;
}

const Table& Recording::table() {
    static const Table table = [] {
        TableBuilder<Recording> fields("input", "Input", "What a user did during a run.");
        fields.list(&Recording::controls, "controls", "Controls", "The changes to controllers.");
        fields.list(&Recording::properties, "properties", "Properties", "The changes to properties.");
        return fields.finish();
    }();
    return table;
}

Result<Scene> PropertyChange::appliedTo(Scene scene) const {
    return withField(std::move(scene), fmt::format("{}.properties.values.{}.value", entity, property), value);
}

Result<Recording> readRecording(std::string_view text, const Scene& scene, const ResolvedScene& resolved) {
    // A pointer adds an item in each tick, for hours.
    Result<Json> json = readJson(text, maxJsonValues);
    if (!json) return json.problems();
    if (std::optional<Problem> problem = checkEnvelope(json->value, "input recording", inputFormat, inputVersion))
        return *problem;
    json->value.erase("format");
    Problems problems;
    auto recording = RecordReader("", problems).read<Recording>(json->value, "version");
    problems = abridged(std::move(problems), false);
    if (firstError(problems)) return problems;
    checkControls(recording, resolved, problems);
    std::ranges::stable_sort(recording.controls, {}, &ControlChange::tick);
    std::ranges::stable_sort(recording.properties, {}, &PropertyChange::tick);
    checkProperties(recording, scene, problems);
    if (firstError(problems)) return problems;
    return {std::move(recording), std::move(problems)};
}

std::string writeRecording(const Recording& recording) {
    Value::Array controls;
    for (const ControlChange& change : recording.controls) {
        Value& item = controls.emplace_back(Value::Object{{"tick", change.tick}, {"entity", change.entity}});
        if (change.move != Vec3(0)) item.edit("move") = encode(change.move);
        if (change.pointer) item.edit("pointer") = encode(change.pointer);
        if (!change.buttons.empty()) item.edit("buttons") = encode(change.buttons);
    }
    Value::Array properties;
    for (const PropertyChange& change : recording.properties)
        properties.emplace_back(Value::Object{
            {"tick", change.tick}, {"entity", change.entity}, {"property", change.property}, {"value", change.value}});
    return fmt::format("{{\n  \"format\": \"{}\",\n  \"version\": {}{}{}\n}}\n", inputFormat, inputVersion,
                       linesOf("controls", controls), linesOf("properties", properties));
}

}  // namespace covey
