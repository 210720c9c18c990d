#include <gmock/gmock.h>

#include "app/editor/document/document.h"
#include "app/editor/inspector/inspector_model.h"
#include "app/editor/inspector/typed_text.h"
#include "app/editor/outliner/outliner_model.h"
#include "app/editor/outliner/selection_model.h"
#include "core/edit/scene_edits.h"
#include "core/scene/field_access.h"
#include "core/schema/json/json_writer.h"
#include "tests/support/programs.h"
#include "tests/support/scenes.h"

namespace covey::test {

using testing::HasSubstr;

class Inspector : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_FALSE(firstError(document.open(folder.write("a.json", sceneText(R"(
            {"id": "kid", "parent": "b"},
            {"id": "a", "components": {"properties": {"values": [{"id": "pace", "value": 3, "max": 4, "help": "How brisk."}]},
                "spawner": {}, "agent": {}, "emitter": {}, "gizmo": {}, "behavior": {"goals": [{"id": "g", "type": "seek"}]}}},
            {"id": "b", "name": "Bee", "tags": ["food"]})")))));
        selection.select("a");
    }

    InspectorRow* find(const std::string& path) const {
        const auto found = std::ranges::find_if(inspector.rows(), [&](auto* row) { return row->spec().path == path; });
        return found == inspector.rows().end() ? nullptr : *found;
    }

    InspectorRow& row(const std::string& path) {
        selection.select(QString::fromStdString(path));
        if (!find(path)) throw std::runtime_error("there is no row for " + path);
        return *find(path);
    }

    std::string valueAt(const std::string& path) const { return writeJsonLine(*fieldValue(document.scene(), path)); }

    Folder folder;
    Document document;
    SelectionModel selection{document};
    InspectorModel inspector{document, selection};
};

TEST(TypedText, TakesACommaAPointAndAUnitButNothingAmbiguous) {
    for (const char* typed : {"0,2", "0.2", " .2 m/s", "2e-1", "0,200"})
        EXPECT_EQ(*numberFromText(typed, "m/s"), 0.2) << typed;
    EXPECT_EQ(*numberFromText("−3"), -3);
    EXPECT_THAT(describe(numberFromText("10,000").problems()), HasSubstr("thousands or decimals"));
    for (const char* typed : {"", "fast", "nan", "1e999", "1,2,3"}) EXPECT_FALSE(numberFromText(typed)) << typed;
}

TEST_F(Inspector, ATypedDraggedOrResetPositionTakesTheBoundsAlong) {
    document.apply("Add Bounds", withField(document.scene(), "a.bounds.center", json("[0.1, 5, 0]")));
    row("a.transform.position").type("0", "12.2");
    EXPECT_EQ(valueAt("a.bounds.center"), "[12.3, 5, 0]");
    for (const double pixels : {10, 30}) row("a.transform.position").drag("1", pixels);
    row("a.transform.position").endDrag();
    EXPECT_EQ(valueAt("a.transform.position"), "[12.2, 3, 0]");
    EXPECT_EQ(valueAt("a.bounds.center"), "[12.3, 8, 0]");
    row("a.transform.position").reset();
    EXPECT_EQ(valueAt("a.bounds.center"), "[0.1, 5, 0]");
}

TEST_F(Inspector, HidesFieldsThatDoNotApply) {
    EXPECT_TRUE(find("a.spawner.count"));
    row("a.spawner.shape").choose("points");
    EXPECT_FALSE(find("a.spawner.count"));
    EXPECT_EQ(row("a.spawner.points").addPart(), 0);
    EXPECT_EQ(valueAt("a.spawner.points"), "[[0, 0, 0]]");
}

TEST_F(Inspector, ShowsARefusalOnTheRowWhereItWasMade) {
    row("a.agent.minSpeed").type("", "2");
    row("a.agent.maxSpeed").type("", "1");
    EXPECT_THAT(find("a.agent.maxSpeed")->problem().toStdString(),
                HasSubstr("a.agent.minSpeed: the least speed, 2, is above"));
    EXPECT_EQ(valueAt("a.agent.maxSpeed"), "5");
    row("a.agent.maxSpeed").type("", "6,5");
    EXPECT_EQ(find("a.agent.maxSpeed")->problem(), "");
    EXPECT_EQ(valueAt("a.agent.maxSpeed"), "6.5");
    row("a.agent.maxSpeed").reset();
    EXPECT_EQ(valueAt("a.agent"), R"({"minSpeed": 2})");
}

TEST_F(Inspector, ADragStopsAtTheSlidersEndAndPushesTheOtherEndOfARange) {
    InspectorRow& lifetime = row("a.emitter.lifetime");
    lifetime.drag("0", 8);
    EXPECT_EQ(valueAt("a.emitter.lifetime"), "[0.7, 0.9]");
    lifetime.drag("0", 5000);
    lifetime.endDrag();
    EXPECT_EQ(valueAt("a.emitter.lifetime"), "5");
    document.undo();
    EXPECT_FALSE(document.isModified());
}

TEST_F(Inspector, TheRestOfACanceledDragDoesNothing) {
    InspectorRow& mass = row("a.agent.mass");
    mass.drag("", 20);
    document.cancelGesture();
    mass.drag("", 40);
    mass.endDrag();
    EXPECT_FALSE(document.isModified());
}

TEST_F(Inspector, APropertyHasItsOwnSliderAndDrivesAField) {
    row("a.agent.maxSpeed").type("", "$pace");
    InspectorRow& pace = row("a.properties.values.pace");
    EXPECT_EQ(pace.help(), "How brisk.");
    pace.drag("", 1000);
    pace.endDrag();
    EXPECT_EQ(document.resolved()->entities[0]->agent.value_or(Agent{}).maxSpeed, 4);
    pace.remove();
    EXPECT_THAT(pace.problem().toStdString(), HasSubstr("a.agent.maxSpeed"));
}

TEST_F(Inspector, RenamesAProperty) {
    row("a.properties.values.pace.id").type("", "tempo");
    EXPECT_EQ(valueAt("a.properties.values.tempo.value"), "3");
    EXPECT_TRUE(find("a.properties.values.tempo.id"));
}

TEST_F(Inspector, AddingAKeyLeavesACurveAsItWasAndKeysKeepTheirOrder) {
    InspectorRow& curve = row("a.emitter.sizeOverLife");
    EXPECT_EQ(curve.addPart(0.5), 1);
    EXPECT_EQ(valueAt("a.emitter.sizeOverLife"), "[[0, 1], [0.5, 0.6], [1, 0.2]]");
    curve.dragKey(0, 0.9, 1);
    curve.endDrag();
    curve.removePart(2);
    EXPECT_EQ(valueAt("a.emitter.sizeOverLife"), "[[0.5, 2], [0.5, 0.6]]");
}

TEST_F(Inspector, NamesATrackAsTheTimelineDoes) {
    document.apply("Key", withField(document.scene(), "a.animation", json(R"({"tracks": [
        {"field": "behavior.goals.g.weight", "keys": [[0, 1]]}, {"field": "agent.maxSped"}, {}]})")));
    EXPECT_EQ(row("a.animation.tracks.0").spec().label, "Seek: Weight");
    EXPECT_EQ(row("a.animation.tracks.1").spec().label, "agent.maxSped");
    EXPECT_EQ(row("a.animation.tracks.2").spec().label, "Track");
}

TEST_F(Inspector, OffersEntitiesAndTagsAsTargets) {
    QStringList labels;
    for (const QVariant& option : row("a.behavior.goals.g.target").options())
        labels << option.toMap()["label"].toString();
    EXPECT_EQ(labels, (QStringList{"None", "kid", "a", "Bee", "#food"}));
}

TEST_F(Inspector, ShowsAnUnknownComponentWithItsWarningAndCanRemoveIt) {
    EXPECT_THAT(row("a.gizmo").problem().toStdString(), HasSubstr("unknown"));
    row("a.gizmo").remove();
    EXPECT_FALSE(document.scene().find("a")->components().find("gizmo"));
}

TEST_F(Inspector, TheOutlinerListsChildrenUnderParentsAndTheSelectionFollowsADeletion) {
    const OutlinerModel outliner(document);
    EXPECT_EQ((QStringList{outliner.entityAt(1), outliner.entityAt(2), outliner.entityAt(3)}),
              (QStringList{"a", "b", "kid"}));
    selection.select("kid");
    document.apply("Delete", withoutEntities(document.scene(), {"b"}));
    EXPECT_EQ(outliner.rowCount(), 2);
    EXPECT_EQ(selection.entity(), "");
    EXPECT_TRUE(find("settings.seed"));
}

}  // namespace covey::test
