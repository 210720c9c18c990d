#include "core/run/recording.h"

#include <fmt/format.h>

#include "core/scene/field_access.h"
#include "core/scene/loading.h"
#include "core/scene/rewrite_texts.h"
#include "core/schema/fields/descriptor_builder.h"
#include "core/schema/fields/value_check.h"
#include "core/schema/json/envelope.h"
#include "core/schema/json/json_reader.h"
#include "core/schema/json/json_writer.h"
#include "core/schema/problem_limit.h"

namespace covey {

namespace {

constexpr std::string_view inputFormat = "covey-input";
constexpr int inputVersion = 1;

template <class Record>
DescriptorBuilder<Record> recordFields(std::string_view key, std::string_view help) {
    DescriptorBuilder<Record> fields(key, key, help);
    fields.add(&Record::tick, "tick", "Tick", "The last tick before it takes effect.").limits(0, 1e12);
    return fields;
}

struct ControlRecord : Control {
    std::int64_t tick = 0;
    std::string entity;

    static const TypeDescriptor& descriptor() {
        static const TypeDescriptor descriptor = [] {
            auto fields = recordFields<ControlRecord>("control", "The state of a controller from a tick on.");
            fields.add(&ControlRecord::entity, "entity", "Entity", "Whose it is.").names(TextKind::Id);
            fields.add(&Control::move, "move", "Move", "Where the keys send it, in the world.").limits(-1, 1);
            fields.add(&Control::pointer, "pointer", "Pointer", "Where the pointer is, in the world.");
            fields.add(&Control::buttons, "buttons", "Buttons", "The buttons that are down.").names(TextKind::Id);
            return fields.finish();
        }();
        return descriptor;
    }
};

struct PropertyRecord : command::SetProperty {
    std::int64_t tick = 0;

    static const TypeDescriptor& descriptor() {
        static const TypeDescriptor descriptor = [] {
            auto fields = recordFields<PropertyRecord>("property", "A property's value from a tick on.");
            fields.add(&SetProperty::entity, "entity", "Entity", "Whose it is.").names(TextKind::Id);
            fields.add(&SetProperty::property, "property", "Property", "The id of the property.").names(TextKind::Id);
            fields.add(&SetProperty::value, "value", "Value", "Its new value.");
            return fields.finish();
        }();
        return descriptor;
    }
};

struct MoveRecord : command::MoveEntity {
    std::int64_t tick = 0;

    static const TypeDescriptor& descriptor() {
        static const TypeDescriptor descriptor = [] {
            auto fields = recordFields<MoveRecord>("move", "Takes an entity that has no members to a place.");
            fields.add(&MoveEntity::entity, "entity", "Entity", "What is moved.");
            fields.add(&MoveEntity::position, "position", "Position", "Where it goes, relative to its parent.");
            fields.add(&MoveEntity::rotation, "rotation", "Rotation", "With none, it keeps the one that it has.");
            return fields.finish();
        }();
        return descriptor;
    }
};

struct EventRecord {
    std::int64_t tick = 0;
    std::string event;
    double value = 1;
    std::string entity;
    std::int64_t index = 0;
    std::optional<Vec3> origin;
    std::optional<float> radius;

    Command command() const {
        if (!entity.empty()) return command::Send{event, entity, std::uint32_t(index), origin, value};
        return command::Broadcast{event, origin.value_or(Vec3(0)), radius.value_or(everywhere), value};
    }

    static const TypeDescriptor& descriptor() {
        static const TypeDescriptor descriptor = [] {
            auto fields = recordFields<EventRecord>("event", "An event that is sent from outside.");
            fields.add(&EventRecord::event, "event", "Event", "Its name.").names(TextKind::Id);
            fields.add(&EventRecord::value, "value", "Value", "The number that goes with it.");
            fields.add(&EventRecord::entity, "entity", "Entity",
                       "Whose member gets it. With none, all within the radius do.");
            fields.add(&EventRecord::index, "index", "Index", "Of that member.").limits(0, UINT32_MAX - 1);
            fields.add(&EventRecord::origin, "origin", "Origin", "Where it comes from.");
            fields.add(&EventRecord::radius, "radius", "Radius", "Round the origin. With none, everyone gets it.")
                .limits(1e-6);
            return fields.finish();
        }();
        return descriptor;
    }
};

/// Its "set", an object of any values by path, is read apart.
struct EditRecord {
    std::int64_t tick = 0;
    std::vector<std::string> remove;

    static const TypeDescriptor& descriptor() {
        static const TypeDescriptor descriptor = [] {
            auto fields = recordFields<EditRecord>("edit", "An edit of the scene.");
            fields.add(&EditRecord::remove, "remove", "Remove", "The paths of what is removed or unset.");
            return fields.finish();
        }();
        return descriptor;
    }
};

struct InputRecord {
    std::vector<ControlRecord> controls;
    std::vector<PropertyRecord> properties;
    std::vector<MoveRecord> moves;
    std::vector<EventRecord> events;
    std::vector<EditRecord> edits;

    static const TypeDescriptor& descriptor() {
        static const TypeDescriptor descriptor = [] {
            DescriptorBuilder<InputRecord> fields("input", "Input", "What a user did during a run.");
            fields.list(&InputRecord::controls, "controls", "Controls", "The changes to controllers.");
            fields.list(&InputRecord::properties, "properties", "Properties", "The changes to properties.");
            fields.list(&InputRecord::moves, "moves", "Moves", "The entities that were moved from outside.");
            fields.list(&InputRecord::events, "events", "Events", "The events that were sent.");
            fields.list(&InputRecord::edits, "edits", "Edits", "The edits of the scene.");
            return fields.finish();
        }();
        return descriptor;
    }
};

/// A command, and where the file has it.
struct FileCommand {
    LoggedCommand logged;
    std::string_view list;
    std::size_t position = 0;
};

/// Takes the "set" out of each edit.
std::vector<Value> takeSets(Value& json, Problems& problems) {
    std::vector<Value> sets;
    for (std::size_t at = 0; at < json["edits"].items().size(); ++at) {
        Value& edit = json.edit("edits").editItems()[at];
        const Value& set = sets.emplace_back(edit["set"]);
        if (!edit.find("set")) continue;
        if (!set.isObject()) addIfRoom(problems, {fmt::format("edits.{}.set", at), mismatch("an object", set)});
        edit.erase("set");
    }
    return sets;
}

std::vector<FileCommand> commandsOf(const InputRecord& input, std::span<const Value> sets) {
    std::vector<FileCommand> commands;
    for (std::size_t at = 0; at < input.edits.size(); ++at) {
        ScenePatch patch;
        for (const std::string& path : input.edits[at].remove) patch[path] = std::nullopt;
        for (const auto& [path, value] : sets[at].members()) patch[path] = value;
        commands.push_back({{input.edits[at].tick, command::EditScene{std::move(patch)}}, "edits", at});
    }
    for (std::size_t at = 0; at < input.properties.size(); ++at)
        commands.push_back({{input.properties[at].tick, command::SetProperty(input.properties[at])}, "properties", at});
    for (std::size_t at = 0; at < input.controls.size(); ++at)
        commands.push_back(
            {{input.controls[at].tick, command::SetControl{input.controls[at].entity, input.controls[at]}},
             "controls",
             at});
    for (std::size_t at = 0; at < input.moves.size(); ++at)
        commands.push_back({{input.moves[at].tick, command::MoveEntity(input.moves[at])}, "moves", at});
    for (std::size_t at = 0; at < input.events.size(); ++at)
        commands.push_back({{input.events[at].tick, input.events[at].command()}, "events", at});
    std::ranges::stable_sort(commands, {}, [](const FileCommand& one) { return one.logged.tick; });
    return commands;
}

/// Takes a scene through a file's commands, as a run would. A problem's `where` goes on from the command's.
class RecordingValidator {
public:
    RecordingValidator(LoadedScene scene, std::string folder) : scene_(std::move(scene)), folder_(std::move(folder)) {}

    std::optional<Problem> check(LoggedCommand& logged) {
        if (const auto* control = std::get_if<command::SetControl>(&logged.command)) return checkControl(*control);
        if (const auto* move = std::get_if<command::MoveEntity>(&logged.command)) return checkMove(*move);
        if (const auto* send = std::get_if<command::Send>(&logged.command))
            return checkEvent(send->event, send->entity);
        if (const auto* call = std::get_if<command::Broadcast>(&logged.command)) return checkEvent(call->event, {});
        if (const auto* set = std::get_if<command::SetProperty>(&logged.command))
            return take(withField(scene_.scene,
                                  fmt::format("{}.properties.values.{}.value", set->entity, set->property), set->value),
                        logged.tick);

        ScenePatch& patch = std::get<command::EditScene>(logged.command).patch;
        Result<Scene> edited = patched(scene_.scene, patch);
        if (!edited) return take(edited, logged.tick);
        Scene located =
            withAssetPaths(*edited, [&](const std::string& asset) { return assetPathFrom(folder_, asset); });
        if (located != *edited) patch = writtenAt(located, patch);
        return take(std::move(located), logged.tick);
    }

private:
    std::optional<Problem> checkEvent(const std::string& event, const std::string& recipient) const {
        if (std::ranges::count(builtInEvents, event) > 0)
            return Problem{".event", fmt::format("\"{}\" is a built-in event, which nobody can send", event)};
        const std::optional<EntityIndex> entity = scene_.resolved->find(recipient);
        if (recipient.empty() || (entity && scene_.resolved->entities[*entity].mind == entity)) return std::nullopt;
        return Problem{
            ".entity",
            fmt::format("the scene has no agent or state machine \"{}\"; is this input for another scene?", recipient)};
    }

    std::optional<Problem> checkMove(const command::MoveEntity& move) const {
        const std::optional<EntityIndex> entity = scene_.resolved->find(move.entity);
        if (entity && !scene_.resolved->entities[*entity]->hasMembers()) return std::nullopt;
        return Problem{
            ".entity",
            fmt::format("the scene has no \"{}\" without members; is this input for another scene?", move.entity)};
    }

    std::optional<Problem> checkControl(const command::SetControl& change) const {
        const std::optional<EntityIndex> entity = scene_.resolved->find(change.entity);
        const Components* has = entity ? scene_.resolved->entities[*entity].components.get() : nullptr;
        if (!has || !has->controller || !has->hasMembers())
            return Problem{
                ".entity",
                fmt::format("the scene has no agent \"{}\" with a controller; is this input for another scene?",
                            change.entity)};
        for (const std::string& button : change.control.buttons)
            if (std::ranges::count(has->controller->buttons, button, &Button::id) == 0)
                return Problem{".buttons",
                               fmt::format(R"(the controller of "{}" has no button "{}")", change.entity, button)};
        return std::nullopt;
    }

    std::optional<Problem> take(const Result<Scene>& edited, std::int64_t tick) {
        const Result<std::shared_ptr<const ResolvedScene>> resolved =
            edited ? resolve(*edited, &cache_) : edited.problems();
        if (!resolved) return Problem{"", firstError(resolved.problems())->text()};
        if (const Problems missing = missingMotionFiles(**resolved, *scene_.assets);
            !missing.empty() && missing != missingMotionFiles(*scene_.resolved, *scene_.assets))
            return Problem{"", missing.front().text()};
        if (tick > 0 && (*resolved)->startKey != scene_.resolved->startKey)
            return Problem{"", "a setting that restarts the run can be changed only at tick 0"};
        scene_.scene = *edited;
        scene_.resolved = *resolved;
        return std::nullopt;
    }

    LoadedScene scene_;
    std::string folder_;
    ResolveCache cache_;
};

Value jsonOf(std::int64_t tick, const command::SetControl& change) {
    Value item = Value::Object{{"tick", tick}, {"entity", change.entity}};
    if (change.control.move != Vec3(0)) item.edit("move") = encode(change.control.move);
    if (change.control.pointer) item.edit("pointer") = encode(change.control.pointer);
    if (!change.control.buttons.empty()) item.edit("buttons") = encode(change.control.buttons);
    return item;
}

Value jsonOf(std::int64_t tick, const command::MoveEntity& move) {
    Value item = Value::Object{{"tick", tick}, {"entity", move.entity}, {"position", encode(move.position)}};
    if (move.rotation) item.edit("rotation") = encode(move.rotation);
    return item;
}

Value jsonOf(std::int64_t tick, const command::Send& send) {
    Value item = Value::Object{{"tick", tick}, {"event", send.event}, {"entity", send.entity}};
    if (send.index > 0) item.edit("index") = std::int64_t{send.index};
    if (send.origin) item.edit("origin") = encode(send.origin);
    if (send.value != 1) item.edit("value") = send.value;
    return item;
}

Value jsonOf(std::int64_t tick, const command::Broadcast& call) {
    Value item = Value::Object{{"tick", tick}, {"event", call.event}};
    if (call.origin != Vec3(0)) item.edit("origin") = encode(call.origin);
    if (call.radius < everywhere) item.edit("radius") = call.radius;
    if (call.value != 1) item.edit("value") = call.value;
    return item;
}

Value jsonOf(std::int64_t tick, const ScenePatch& patch) {
    Value item = Value::Object{{"tick", tick}};
    for (const auto& [path, value] : patch)
        if (value) item.edit("set").edit(path) = *value;
    for (const auto& [path, value] : patch)
        if (!value) item.edit("remove").editItems().emplace_back(path);
    return item;
}

std::string linesOf(std::string_view key, const Value::Array& items) {
    std::string text;
    for (const Value& item : items) text += (text.empty() ? "\n    " : ",\n    ") + writeJsonLine(item);
    return items.empty() ? "" : fmt::format(",\n  \"{}\": [{}\n  ]", key, text);
}

}  // namespace

CommandLog Recording::replayingOn(std::span<const Scene> versions) const {
    ScenePatch paths;
    for (const LoggedCommand& logged : log)
        if (const auto* edit = std::get_if<command::EditScene>(&logged.command))
            paths.insert(edit->patch.begin(), edit->patch.end());
    for (const Scene& version : versions) paths.merge(patchBetween(version, start));
    CommandLog whole = log;
    if (isEdited) whole.insert(whole.begin(), {0, command::EditScene{writtenAt(start, paths)}});
    return whole;
}

CommandLog Recording::withoutEdits() const {
    CommandLog input = log;
    std::erase_if(input, [&](const LoggedCommand& logged) {
        return isEdited && std::holds_alternative<command::EditScene>(logged.command);
    });
    return input;
}

const TypeDescriptor& recordingDescriptor() { return InputRecord::descriptor(); }

Result<CommandLog> readRecording(std::string_view text, const LoadedScene& scene, const std::string& folder) {
    // A pointer adds an item in each tick, for hours.
    Result<Json> json = readJson(text, maxJsonValues);
    if (!json) return json.problems();
    if (std::optional<Problem> problem = checkEnvelope(json->value, "input recording", inputFormat, inputVersion))
        return *problem;
    json->value.erase("format");

    Problems problems;
    const std::vector<Value> sets = takeSets(json->value, problems);
    const auto input = RecordReader("", problems).read<InputRecord>(json->value, "version");
    problems = abridged(std::move(problems), false);
    if (firstError(problems)) return problems;

    CommandLog log;
    RecordingValidator validator(scene, folder);
    for (auto& [logged, list, position] : commandsOf(input, sets)) {
        if (const std::optional<Problem> misfit = validator.check(logged)) {
            problems.push_back({fmt::format("{}.{}{}", list, position, misfit->where), misfit->message});
            return problems;
        }
        log.push_back(std::move(logged));
    }
    return {std::move(log), std::move(problems)};
}

std::string writeRecording(const CommandLog& log, const Scene& scene,
                           const std::function<std::string(const std::string&)>& relative) {
    Value::Array controls;
    Value::Array properties;
    Value::Array moves;
    Value::Array events;
    Value::Array edits;
    Result<Scene> edited = scene;
    for (const auto& [tick, command] : log) {
        if (const auto* control = std::get_if<command::SetControl>(&command))
            controls.push_back(jsonOf(tick, *control));
        if (const auto* set = std::get_if<command::SetProperty>(&command))
            properties.emplace_back(Value::Object{
                {"tick", tick}, {"entity", set->entity}, {"property", set->property}, {"value", set->value}});
        if (const auto* move = std::get_if<command::MoveEntity>(&command)) moves.push_back(jsonOf(tick, *move));
        if (const auto* send = std::get_if<command::Send>(&command)) events.push_back(jsonOf(tick, *send));
        if (const auto* call = std::get_if<command::Broadcast>(&command)) events.push_back(jsonOf(tick, *call));
        const auto* edit = std::get_if<command::EditScene>(&command);
        if (!edit) continue;
        // Only the scene's descriptors say which texts are the paths of assets.
        if (edited && relative) edited = patched(std::move(*edited), edit->patch);
        const bool mayNameAssets =
            edited && relative && writeJsonLine(jsonOf(tick, edit->patch)).find('/') != std::string::npos;
        edits.push_back(
            jsonOf(tick, mayNameAssets ? writtenAt(withAssetPaths(*edited, relative), edit->patch) : edit->patch));
    }
    return fmt::format("{{\n  \"format\": \"{}\",\n  \"version\": {}{}{}{}{}{}\n}}\n", inputFormat, inputVersion,
                       linesOf("controls", controls), linesOf("properties", properties), linesOf("moves", moves),
                       linesOf("events", events), linesOf("edits", edits));
}

}  // namespace covey
