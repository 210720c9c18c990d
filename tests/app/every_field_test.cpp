#include <gmock/gmock.h>
#include <QFile>

#include "app/editor/document/document.h"
#include "app/editor/inspector/inspector_model.h"
#include "app/editor/outliner/selection_model.h"
#include "app/files/scene_file.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_json.h"
#include "core/schema/fields/value_check.h"
#include "core/schema/json/json_writer.h"
#include "tests/support/programs.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

struct Case {
    std::string record;  ///< The field path of the record that holds it.
    const Field* field;

    std::string path() const { return record + '.' + std::string(field->key); }
};

/// Lists the table's fields, and returns a record that has one of every component and kind of item.
Value walk(const TypeDescriptor& descriptor, const std::string& path, std::vector<Case>& cases) {
    Value record = Value::Object{};
    for (const Field& field : descriptor.fields) {
        const Case here{path, &field};
        if (field.type != FieldType::Record) cases.push_back(here);
        for (const TypeDescriptor* inner : field.descriptors) {
            if (field.type == FieldType::Record) {
                record.edit(field.key) = walk(*inner, here.path(), cases);
                continue;
            }
            const std::string step =
                field.hasIds() ? std::string(inner->key) : std::to_string(record[field.key].items().size());
            Value item = walk(*inner, here.path() + '.' + step, cases);
            if (field.hasIds()) item.edit("id") = inner->key;
            if (inner->isKind) item.edit("type") = inner->key;
            record.edit(field.key).editItems().push_back(item);
        }
    }
    return record;
}

struct Everything {
    std::vector<Case> cases;
    std::string text;
};

const Everything& everything() {
    static const Everything all = [] {
        Everything made;
        const Value settings = walk(Settings::descriptor(), "settings", made.cases);
        walk(EntityHeader::descriptor(), "a", made.cases);
        made.text = sceneText(
            R"({"id": "a", "components": )" + writeJsonLine(walk(Components::descriptor(), "a", made.cases)) +
                R"(}, {"id": "other", "components": {"path": {}, "emitter": {}, "sound": {}, "volume": {}, "camera": {}}},
                      {"id": "base", "template": true, "components": {"agent": {}}})",
            writeJsonLine(settings));
        return made;
    }();
    return all;
}

/// One that named numbers can have.
const char* entryOf(const Field& field) { return field.textKind == TextKind::Goal ? "seek" : "counter"; }

/// A valid value that is not the default.
Value another(const Field& field) {
    const double number = field.defaultValue.number();
    switch (field.type) {
        case FieldType::Flag: return !field.defaultValue.flag();
        case FieldType::Integer:
        case FieldType::Number:
            // The two ends of a ramp, and of a part of the frame, must differ.
            if (field.key == "from" || field.key == "left" || field.key == "bottom") return number + 0.5;
            return number < field.limits.most ? std::min(number + 1, field.limits.most) : number - 1;
        case FieldType::Range: return json("[2, 3]");
        case FieldType::Vector: return json("[1, 2, 3]");
        case FieldType::Points: return json("[[1, 2, 3], [4, 5, 6]]");
        case FieldType::Waypoints: return json("[[1, 2, 3, 0.5], [4, 5, 6]]");
        case FieldType::NamedNumbers: return Value::Object{{entryOf(field), 2}};
        case FieldType::Color: return "#12345678";
        case FieldType::Curve: return json("[[0.5, 0.75]]");
        case FieldType::Gradient: return json(R"([[0.5, "#123456"]])");
        case FieldType::Keyframes: return json(R"([[0, 1], [2, 3, "hold"]])");
        case FieldType::Integers: return json("[1, 2]");
        case FieldType::Choice: return field.choices.back().key;
        case FieldType::TextList:
            if (field.textKind == TextKind::StateOrAny) return json(R"(["state", "*"])");
            return Value::Array{field.textKind == TextKind::Key ? "K" : "other"};
        default: break;
    }
    if (field.textKind == TextKind::Sprite) return "ring";
    if (field.textKind == TextKind::Counter || field.textKind == TextKind::Value) return "counter";
    if (field.textKind == TextKind::Memory) return "memory";
    if (field.textKind == TextKind::Button) return "button";
    if (namesItem(field.textKind)) return "state";
    return field.textKind == TextKind::Template ? "base" : "other";
}

std::vector<Value> badValues(const Field& field) {
    std::vector<Value> bad{json(R"({"x": 1})"), json("[[true]]")};
    if (field.type == FieldType::Number || field.type == FieldType::Integer || field.type == FieldType::Range) {
        bad.emplace_back(field.limits.least - 1);
        bad.emplace_back(field.limits.most + 1);
    }
    if (field.type == FieldType::Integer) bad.emplace_back(1.5);
    const bool takesAnyText =
        field.textKind == TextKind::Free || namesPartOfFile(field.textKind) || namesFile(field.textKind);
    if (field.type != FieldType::Text || !takesAnyText) bad.emplace_back("no such thing");
    return bad;
}

class EveryField : public testing::TestWithParam<Case> {
protected:
    void SetUp() override {
        ASSERT_FALSE(firstError(document.open(folder.write("all.json", everything().text))));
        if (path.starts_with("a.sound.samples."))
            document.apply("Show it", withField(document.scene(), "a.sound.instrument", Value("samples")));
        if (!field.shownWhen) return;
        const std::string sibling = GetParam().record + '.' + std::string(field.shownWhen->key);
        ASSERT_FALSE(document.apply("Show it", withField(document.scene(), sibling, field.shownWhen->values.front())));
    }

    void expectDescriptionAndValidDefault() const;
    void expectBadValuesRefused();
    void expectEffectOnARun() const;
    void expectEditSaveAndUndo();

    const Field& field = *GetParam().field;
    const std::string path = GetParam().path();
    Folder folder;
    Document document;
};

std::string nameOf(const testing::TestParamInfo<Case>& info) {
    return QString::fromStdString(info.param.path()).replace('.', '_').toStdString();
}

void EveryField::expectDescriptionAndValidDefault() const {
    EXPECT_FALSE(field.label.empty());
    EXPECT_TRUE(field.help.size() > 10 && field.help.ends_with('.'));
    EXPECT_THAT(std::string(field.key), testing::MatchesRegex("[a-z][a-zA-Z]*"));
    EXPECT_EQ(checkValue(field, field.defaultValue).has_value(), field.isRequired());
    EXPECT_TRUE(field.choices.empty() || field.defaultValue == field.choices.front().key);
    const Interval slider = field.slider.value_or(field.limits);
    EXPECT_TRUE(field.limits.least <= slider.least && slider.least < slider.most && slider.most <= field.limits.most);
}

void EveryField::expectBadValuesRefused() {
    const Scene before = document.scene();
    for (const Value& bad : badValues(field)) {
        const Result<Scene> spoiled = withField(before, path, bad);
        EXPECT_THAT(document.apply("Spoil it", spoiled).value_or(Problem{}).where, testing::StartsWith(path))
            << writeJsonLine(bad);
        EXPECT_EQ(document.scene(), before);
        EXPECT_THAT(describe(loadScene(writeScene(*spoiled)).problems()), testing::HasSubstr("error: " + path));
    }
}

void EveryField::expectEditSaveAndUndo() {
    SelectionModel selection(document);
    InspectorModel inspector(document, selection);
    selection.select(QString::fromStdString(path));
    // Named numbers have a row for each name.
    const bool isNamed = field.type == FieldType::NamedNumbers;
    const auto rowOfField = [&] {
        return std::ranges::find_if(inspector.rows(), [&](auto* row) {
            return row->spec().fieldPath == (isNamed ? path + '.' + entryOf(field) : path);
        });
    };
    ASSERT_NE(rowOfField(), inspector.rows().end());
    EXPECT_TRUE(QFile::exists(QString::fromStdString(projectPath("qml/editor/fields/")) + (*rowOfField())->editor()));

    const std::string before = writeScene(document.scene());
    const Value chosen = namesFile(field.textKind) ? folder.path("other").toStdString() : another(field);
    inspector.set((*rowOfField())->spec(), isNamed ? chosen[entryOf(field)] : chosen);
    ASSERT_FALSE(document.save(folder.path("saved.json")));
    const LoadedScene reopened = load(folder.read("saved.json"));
    EXPECT_EQ(writeJsonLine(*fieldValue(reopened.scene, path)), writeJsonLine(another(field)));
    EXPECT_NE(folder.read("saved.json"), before);
    EXPECT_EQ(writeScene(reopened.scene), folder.read("saved.json"));

    document.undo();
    EXPECT_EQ(writeScene(document.scene()), before);
    document.redo();
    EXPECT_EQ(sceneTextFor(document.scene(), document.path()), folder.read("saved.json"));
}

void EveryField::expectEffectOnARun() const {
    const LoadedScene before{document.scene(), document.resolved()};
    const LoadedScene after = edited(before, path, writeJsonLine(another(field)));
    const auto startOf = [](const LoadedScene& scene) {
        return std::pair(scene.resolved->startKey, scene.resolved->entities[0].startKey);
    };
    EXPECT_EQ(startOf(after) != startOf(before), field.effect == Effect::Restart);
    EXPECT_TRUE(field.effect == Effect::Restart || run(after, 5).hash() == run(before, 5).hash());
}

INSTANTIATE_TEST_SUITE_P(Scene, EveryField, testing::ValuesIn(everything().cases), nameOf);

TEST_P(EveryField, Works) {
    expectDescriptionAndValidDefault();
    // An id is part of the path by which the rest would find the field.
    if (field.isRequired()) return;
    expectBadValuesRefused();
    if (field.isContainer()) return;
    if (field.effect != Effect::Live) expectEffectOnARun();
    expectEditSaveAndUndo();
}

}  // namespace
}  // namespace covey::test
