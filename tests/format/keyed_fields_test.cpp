// Every field that takes keys is tried wherever the test scenes have it. A new field that none of them gives an effect
// fails here, until every-key.covey.json does.

#include <gmock/gmock.h>

#include "core/run/runner.h"
#include "core/scene/field_access.h"
#include "core/scene/parameters/animate.h"
#include "tests/format/frozen.h"

namespace covey::test {

namespace {

constexpr std::int64_t ticksTried = 150;

/// One place where a scene has a field.
struct Use {
    LoadedScene scene;  ///< The field has a plain value in it.
    std::string owner;
    std::string field;  ///< The path within the owner.
    Value value;

    std::string path() const { return owner + '.' + field; }
};

std::optional<LoadedScene> loaded(const Result<Scene>& scene, const LoadedScene& like) {
    const auto resolved = scene ? resolve(*scene) : scene.problems();
    return resolved ? std::optional(LoadedScene{*scene, *resolved, false, like.assets}) : std::nullopt;
}

std::optional<LoadedScene> withTrack(const Use& use, const Value& keys) {
    const Value track = Value::Object{{"field", use.field}, {"keys", keys}};
    return loaded(withField(use.scene.scene, use.owner + ".animation", Value::Object{{"tracks", Value::Array{track}}}),
                  use.scene);
}

Value keysFrom(const Value& first, const Value& second) {
    return Value::Array{Value::Array{0, first}, Value::Array{0.05, second}};
}

/// Valid or not.
std::vector<Value> otherValues(const Field& field, const Value& value) {
    if (value.isText()) return {Value("#1fe3a7")};
    std::vector<Value> others;
    for (const auto& [factor, shift] : {std::pair{2.0, 1.0}, {0.25, 0.0}, {10.0, 20.0}, {0.0, 0.0}}) {
        const auto changed = [&](const Value& number) -> Value {
            const double other = std::clamp(number.number() * factor + shift, field.limits.least, field.limits.most);
            return field.type == FieldType::Integer ? std::round(other) : other;
        };
        Value other = value.isArray() ? value : changed(value);
        for (std::size_t part = 0; part < value.items().size(); ++part)
            other.editItems()[part] = changed(value.items()[part]);
        if (other != value) others.push_back(other);
    }
    return others;
}

/// Of all that a run does: its state, its events and where its cameras go.
std::string outcomeOf(Runner runner, std::int64_t ticks) {
    Hash hash;
    runner.onTick = [&](const World& world) {
        if (world.tick() % 10 == 0) hash.addText(world.hash());
        for (const Event& event : world.events()) {
            const Event::Note note = event.note.value_or(Event::Note{});
            hash.addText(event.name).add(event.member).add(note.key).add(note.velocity).add(note.seconds);
        }
    };
    runner.runTo(ticks);
    const World& world = runner.world();
    for (EntityIndex entity = 0; entity < world.scene().entities.size(); ++entity)
        if (world.scene().entities[entity]->camera) hash.add(Frame(world).placeOf(entity).origin);
    return std::to_string(hash.value());
}

Runner runnerOf(const LoadedScene& scene) {
    CommandLog script;
    for (const ResolvedEntity& entity : scene.resolved->entities)
        if (entity->controller && entity->controller.value_or(Controller{}).firstPull == Vec3(0)) {
            script.push_back({2, command::SetControl{entity.id, {{1, 0, 0}, Vec3(9, 0, 9)}}});
            script.push_back({20, command::SetControl{entity.id}});
        }
    std::ranges::stable_sort(script, {}, &LoggedCommand::tick);
    return {scene, script, {.stepper = {1}}};
}

std::string outcomeOf(const LoadedScene& scene, std::int64_t ticks) { return outcomeOf(runnerOf(scene), ticks); }

/// Every field that takes keys, by name, with its uses.
class KeyedFields {
public:
    struct Entry {
        const Field* field = nullptr;
        std::vector<Use> uses;
    };

    static const std::map<std::string, Entry>& all() {
        static const KeyedFields fields;
        return fields.entries_;
    }

private:
    KeyedFields() {
        list(Settings::descriptor(), "settings");
        for (const Field& component : Components::descriptor().fields)
            list(*component.descriptors.front(), std::string(component.key));
        addUsesOf(loadFile("tests/scenes/every-key.covey.json"));
        for (const char* name : frozenScenes) addUsesOf(frozenScene(name));
    }

    void list(const TypeDescriptor& descriptor, const std::string& name) {
        if (&descriptor == &Animation::descriptor()) return;
        for (const Field& field : descriptor.fields) {
            const std::string fieldName = name + '.' + std::string(field.key);
            const Field* own = field.entry ? field.entry.get() : &field;
            if (takesKeys(*own, splitPath(name)) && names_.try_emplace(own, fieldName).second)
                entries_[fieldName].field = own;
            for (const TypeDescriptor* item : field.descriptors)
                list(*item, item->isKind ? fieldName + '.' + std::string(item->key) : fieldName);
        }
    }

    void addUsesOf(const LoadedScene& scene) {
        if (!scene.scene.settings.find("animation"))
            addUses(scene, "settings", "", Settings::descriptor(), scene.scene.settings);
        // A template's keys would also replace what its instances override.
        for (const Entity& entity : scene.scene.entities)
            if (entity.basedOn().empty() && !entity.isTemplate() && !entity.components().find("animation"))
                addUses(scene, entity.id(), "", Components::descriptor(), entity.components());
    }

    void addUses(const LoadedScene& scene, const std::string& owner, const std::string& prefix,
                 const TypeDescriptor& descriptor, const Value& record) {
        for (const Field& field : descriptor.fields) {
            const std::string path = prefix + std::string(field.key);
            const Value& value = TypeDescriptor::valueOf(field, record);
            // Keys take an agent's transform over.
            const bool isTakenOver = field.key == "transform" && (record.find("agent") || record.find("spawner"));
            if (field.type == FieldType::Record && value.isObject() && !isTakenOver)
                addUses(scene, owner, path + '.', *field.descriptors.front(), value);
            for (std::size_t at = 0; field.type == FieldType::List && at < value.items().size(); ++at)
                addUses(scene, owner, path + '.' + stepOf(field, value.items()[at], at) + '.',
                        *field.descriptorOf(value.items()[at]), value.items()[at]);
            for (const auto& [name, number] : field.entry ? value.members() : Value::Object())
                addUse({scene, owner, std::string(path).append(1, '.').append(name), number}, field.entry.get());
            addUse({scene, owner, path, value}, &field);
        }
    }

    void addUse(Use use, const Field* field) {
        if (!names_.contains(field) || use.value.isNull() || use.value.text().starts_with('$')) return;

        entries_[names_[field]].uses.push_back(std::move(use));
    }

    std::map<const Field*, std::string> names_;
    std::map<std::string, Entry> entries_;
};

/// The first few uses stand for the rest.
std::span<const Use> someOf(const std::vector<Use>& uses) {
    return std::span(uses).first(std::min<std::size_t>(uses.size(), 2));
}

TEST(KeyedFields, AConstantKeyGivesTheRunOfThePlainValue) {
    EXPECT_GT(KeyedFields::all().size(), 150);
    for (const auto& [name, entry] : KeyedFields::all()) {
        EXPECT_FALSE(entry.uses.empty()) << "no scene has " << name;
        for (const Use& use : someOf(entry.uses)) {
            // The key holds another value than the field, so the run shows which of the two it took.
            for (const Value& other : otherValues(*entry.field, use.value)) {
                const std::optional<LoadedScene> plain =
                    loaded(withField(use.scene.scene, use.path(), other), use.scene);
                if (!plain) continue;
                const LoadedScene keyed = withTrack(use, keysFrom(other, other)).value_or(use.scene);
                EXPECT_EQ(outcomeOf(keyed, ticksTried), outcomeOf(*plain, ticksTried)) << use.path();
                break;
            }
        }
    }
}

TEST(KeyedFields, AVisualOneChangesNoMotionAndAnyOtherHasAnEffect) {
    for (const auto& [name, entry] : KeyedFields::all()) {
        const bool isVisual = entry.field->effect == Effect::Visual;
        // It is read once, as the run begins.
        const bool countsOnlyAtStart = name == "emitter.prewarm";
        const auto hasEffect = [&, field = entry.field](const Use& use) {
            const std::string plain = outcomeOf(use.scene, ticksTried);
            return std::ranges::any_of(otherValues(*field, use.value), [&](const Value& other) {
                const std::optional<LoadedScene> keyed =
                    withTrack(use, keysFrom(countsOnlyAtStart ? other : use.value, other));
                return keyed && outcomeOf(*keyed, ticksTried) != plain;
            });
        };
        EXPECT_EQ(std::ranges::any_of(isVisual ? someOf(entry.uses) : entry.uses, hasEffect), !isVisual) << name;
    }
}

TEST(KeyedFields, WritingASlotGivesTheRunOfAnEdit) {
    for (const auto& [name, entry] : KeyedFields::all()) {
        for (const Use& use : someOf(entry.uses)) {
            const Value other = otherValues(*entry.field, use.value).at(0);
            const std::optional<LoadedScene> changed = loaded(withField(use.scene.scene, use.path(), other), use.scene);
            if (!changed) continue;
            Runner written = runnerOf(use.scene);
            Runner compiled = runnerOf(use.scene);
            written.runTo(25);
            compiled.runTo(25);
            EXPECT_FALSE(written.apply(command::SetField{use.path(), other})) << use.path();
            compiled.edit(*changed);
            EXPECT_EQ(outcomeOf(std::move(written), 60), outcomeOf(std::move(compiled), 60)) << use.path();
        }
    }
}

}  // namespace

}  // namespace covey::test
