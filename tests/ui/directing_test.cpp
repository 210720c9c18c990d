#include <ranges>

#include <gmock/gmock.h>
#include <QQuickItem>

#include "tests/support/near.h"
#include "tests/support/trial.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {
namespace {

/// A small murmuration, and a falcon whose start depends on the seed.
class Directing : public EditorWindow {
protected:
    void SetUp() override {
        editor.files()->open(folder.write(
            "shot.covey.json",
            sceneText(R"(
            {"id": "birds", "name": "Birds", "components": {"transform": {"position": [0, 20, 0]}, "spawner": {"shape": "sphere", "count": 120, "size": [24, 8, 8]},
                "agent": {"radius": 0.2, "minSpeed": 6, "maxSpeed": 17, "velocity": [0, 0, 8]}, "flight": {}, "appearance": {"shape": "bird"},
                "behavior": {"goals": [{"id": "apart", "type": "separate", "neighbors": "nearest"}, {"id": "along", "type": "align", "neighbors": "nearest"}]}}},
            {"id": "falcon", "name": "Falcon", "components": {"transform": {"position": [0, 30, 0]}, "spawner": {"count": 1, "size": [40, 1, 1]}, "agent": {},
                "checks": {"checks": [{"id": "right", "when": [{"type": "inFrame", "right": 0.4}], "atLeast": 1}]}}},
            {"id": "eye", "name": "Eye", "components": {"transform": {"position": [0, 20, 50]}, "camera": {"focalLength": 35},
                "animation": {"tracks": [{"field": "camera.focus", "keys": [[0, 10], [1, 20]]}]}}})",
                      R"({"duration": 1, "preRoll": 0.5, "ground": false, "exportWidth": 400, "exportHeight": 300})")));
        user.settle();
    }

    const std::vector<std::uint32_t>& members() { return editor.selection()->get().members; }
    Vec3 placeOf(std::uint32_t index) { return shown().placeOfMember(0, index).origin; }
    QVariantMap lane(int at) { return editor.lanes()->property("lanes").toList().at(at).toMap(); }
    void waitForChecks() {
        waitUntil([&] { return editor.review().report().has_value(); }, "the checks");
    }
    void typeInto(const QString& name, const QString& text) {
        user.click(name);
        user.type(text);
        user.press(Qt::Key_Return);
    }
    void lock() {
        user.press(Qt::SHIFT | Qt::Key_L);
        waitUntil([&] { return editor.takeLock()->canUnlock(); }, "the lock");
        user.settle();
    }
    /// The birds' exported rows, by member.
    std::map<int, QStringList> exportedRows() {
        user.press(Qt::CTRL | Qt::Key_S);
        EXPECT_EQ(runProgram("covey", {"export", folder.path("shot.covey.json"), "-o", folder.path("shot.csv")}).status,
                  0);
        std::map<int, QStringList> rows;
        for (const QString& row : QString::fromStdString(folder.read("shot.csv")).split('\n').filter(",birds,"))
            rows[row.section(',', 3, 3).toInt()] << row;
        return rows;
    }
};

TEST_F(Directing, AMurmurationIsLockedRetouchedAndKeepsItsOtherRowsThroughTheBestOfEightTakes) {
    const std::map<int, QStringList> before = exportedRows();
    user.click("outliner Birds");
    lock();
    EXPECT_TRUE(QFileInfo::exists(folder.path("takes/shot-birds-1.covey-cache")));

    user.press(Qt::Key_B);
    user.drag(user.pixelOf({-15, 27, 4}), user.pixelOf({-4, 13, 4}));
    const std::vector<std::uint32_t> lifted = members();
    ASSERT_THAT(lifted.size(), testing::AllOf(testing::Gt(10), testing::Lt(60)));
    user.click("members New Layer");
    typeInto("edit birds.layers.layers.layer.offset", "2");
    user.settle();

    // A miss selects none, and Delete then spares the flock.
    user.click(user.pixelOf({0, 8, 0}));
    user.press(Qt::Key_Delete);
    ASSERT_TRUE(scene().find("birds"));
    // The rightmost, which no other can be in front of.
    const std::uint32_t lost = std::ranges::max(std::views::iota(0U, 120U), {},
                                                [&](std::uint32_t index) { return user.pixelOf(placeOf(index)).x(); });
    user.click(user.pixelOf(placeOf(lost)) + QPoint(2, 0));
    ASSERT_THAT(members(), testing::ElementsAre(lost));
    user.press(Qt::Key_Delete);

    waitForChecks();
    EXPECT_EQ(lane(2)["verdict"], "failed");
    user.press(Qt::SHIFT | Qt::Key_T);
    waitUntil([&] { return !editor.takes()->property("running").toBool(); }, "the takes");
    const QVariantList takes = editor.takes()->takes();
    ASSERT_EQ(takes.size(), 8);
    EXPECT_EQ(takes.front().toMap()["verdict"], "passed");
    EXPECT_EQ(takes.back().toMap()["verdict"], "failed");
    EXPECT_GT(differingPixels(editor.takes()->pictureOf(0, 0).value<QImage>(),
                              editor.takes()->pictureOf(0, 11).value<QImage>()),
              20);
    user.click("take 0");
    EXPECT_NE(valueAt("settings.seed"), Value(1));
    waitForChecks();
    EXPECT_EQ(lane(2)["verdict"], "passed");

    std::map<int, QStringList> after = exportedRows();
    EXPECT_EQ(after.size(), 119);
    for (const auto& [index, rows] : before) {
        const auto heightIn = [](const QStringList& own) { return own.back().section(',', 5, 5).toFloat(); };
        if (std::ranges::count(lifted, index) > 0)
            EXPECT_NEAR(heightIn(after[index]) - heightIn(rows), 2, 1e-4);
        else
            EXPECT_EQ(after[index], std::cmp_equal(index, lost) ? QStringList() : rows) << index;
    }
}

TEST_F(Directing, ALassoAndItsGizmoMakeALayerThatIsMutedAndUndoneAndSurvivesALock) {
    user.press(Qt::Key_B);
    user.click("Lasso");
    user.stroke({user.pixelOf({0, 28, 4}), user.pixelOf({-25, 20, 4}), user.pixelOf({0, 12, 4})});
    ASSERT_FALSE(members().empty());
    Vec3 middle(0);
    for (const std::uint32_t index : members()) middle += placeOf(index) / float(members().size());
    for (const std::uint32_t index : members()) EXPECT_LT(placeOf(index).x, 0.1F);
    const std::uint32_t one = members().front();
    const Vec3 was = placeOf(one);
    user.drag(user.pixelOf(middle) - QPoint(0, 60), user.pixelOf(middle) - QPoint(0, 100));
    user.settle();
    const Vec3 offset = vectorAt("birds.layers.layers.layer.offset");
    EXPECT_GT(offset.y, 1);
    EXPECT_TRUE(isNear(placeOf(one), was + offset));

    lock();
    EXPECT_TRUE(isNear(placeOf(one), was + offset));
    user.click(user.reach("lane 0", 0.05), Qt::RightButton);
    user.choose("mute");
    user.settle();
    EXPECT_EQ(placeOf(one), was);
    for (int step = 0; step < 3; ++step) user.press(Qt::CTRL | Qt::Key_Z);
    EXPECT_FALSE(editor.document()->isModified());
}

TEST_F(Directing, AFailedCheckIsMarkedAndLeadsToItsMembers) {
    editor.document()->apply(
        "Add",
        withField(
            scene(), "birds.checks",
            json(
                R"({"checks": [{"id": "clear", "when": [{"type": "inFrame", "right": 0.4}], "from": 0.5, "to": 0.5, "atMost": 0}]})")));
    waitForChecks();
    EXPECT_TRUE(user.find("failure mark"));
    user.click(user.reach("lane 0", 0.05));
    user.settle();
    EXPECT_EQ(shown().tick, 30);
    const View lens = shown().viewThrough(shown().scene().camera.value_or(0), {4, 3});
    for (std::uint32_t index = 0; index < 120; ++index)
        EXPECT_EQ(std::ranges::count(members(), index) > 0, lens.project(placeOf(index)).value_or(Vec2(9)).x < 1.6F)
            << index;
    EXPECT_FALSE(members().empty());
}

TEST_F(Directing, TakesTryARangeOfOneField) {
    user.click("outliner Falcon");
    user.press(Qt::SHIFT | Qt::Key_T);
    user.click("take count");
    user.choose("4");
    user.click("varied field");
    user.choose("falcon.agent.maxSpeed");
    typeInto("first take", "2");
    typeInto("last take", "5");
    EXPECT_EQ(editor.takes()->takes().at(2).toMap()["label"], "4 m/s");
    user.click("take 2");
    EXPECT_EQ(valueAt("falcon.agent.maxSpeed"), Value(4));
}

TEST_F(Directing, TheListOfFieldsScrollsNamesEachOnceAndIsSearchedByTyping) {
    user.click("outliner Birds");
    user.press(Qt::SHIFT | Qt::Key_T);
    QStringList labels;
    for (const QVariant& field : editor.takes()->fields()) labels << field.toMap()["label"].toString();
    EXPECT_EQ(labels.removeDuplicates(), 0);

    user.click("varied field");
    const QString first = "option " + editor.takes()->fields().at(1).toMap()["key"].toString();
    const QPoint over = user.reach(first);
    user.hover(over);
    waitUntil(
        [&] {
            user.scroll(over, -1);
            return !user.find(first) || user.find(first)->mapToScene({}).y() < over.y() - 40;
        },
        "the list to scroll");

    user.type("max sp");
    user.press(Qt::Key_Return);
    EXPECT_EQ(editor.takes()->field(), "birds.agent.maxSpeed");
}

TEST_F(Directing, TheCameraViewPutsTheFrameInItsGateOverAPicture) {
    QImage plate(40, 30, QImage::Format_RGB32);
    plate.fill(QColor(0, 255, 0));
    plate.save(folder.path("plate.png"));
    user.press(Qt::Key_0);
    editor.document()->apply(
        "Set", withField(scene(), "eye.camera.background", Value(folder.path("plate.png").toStdString())));
    user.settle();
    const QRectF gate = editor.playback()->camera()->gate();
    EXPECT_NEAR(gate.width() / gate.height(), 4.0 / 3, 1e-5);
    const Vec2 corner = editor.playback()->camera()->view().project({18, 20 + 13.5F, 15}).value_or(Vec2(0));
    EXPECT_TRUE(isNear({corner, 0}, {gate.right(), gate.top(), 0}, 0.1F));
    EXPECT_THAT(user.find("gate caption")->property("text").toString().toStdString(), testing::HasSubstr("35 mm"));
    const auto colorNearCorner = [&] {
        return user.viewPicture().pixelColor(int(gate.left()) + 20, int(gate.center().y()));
    };
    for (const auto quality : {PlaybackController::High, PlaybackController::Low}) {
        editor.setQuality(quality);
        EXPECT_EQ(colorNearCorner(), QColor(0, 255, 0)) << quality;
    }
    user.press(Qt::Key_0);
    EXPECT_FALSE(user.find("gate"));
    EXPECT_NE(colorNearCorner(), QColor(0, 255, 0));
}

TEST_F(Directing, APathIsDrawnAtADepthAndTimesAreTypedInTheScenesFrames) {
    user.press(Qt::Key_3);
    user.click("At depth");
    typeInto("depth", "20");
    for (const Vec3 point : {Vec3(-4, 18, 30), Vec3(4, 22, 30)}) user.click(user.pixelOf(point));
    user.press(Qt::Key_Return);
    EXPECT_TRUE(isNear(vectorAt(selected() + ".transform.position") + vectorAt(selected() + ".path.points.1"),
                       {4, 22, 30}, 0.1F));

    user.click("time unit");
    user.choose("24");
    EXPECT_EQ(valueAt("settings.exportFps"), Value(24));
    editor.selection()->set({});
    typeInto("edit settings.duration", "60f");
    EXPECT_EQ(valueAt("settings.duration"), Value(2.5));
}

TEST_F(Directing, AKeyIsDraggedOnItsCurve) {
    user.click("outliner Eye");
    user.click("curve 0");
    user.settle();
    const QPoint first = user.reach("curve point 0 0");
    const QPoint last = user.reach("curve point 1 0");
    user.drag(last, (first + last) / 2);
    const Value key = valueAt("eye.animation.tracks.0.keys").items().at(1);
    EXPECT_NEAR(key.items().at(0).number(), 0.5, 0.01);
    EXPECT_NEAR(key.items().at(1).number(), 15, 0.3);
    editor.curves()->addKey(0.25);
    EXPECT_EQ(valueAt("eye.animation.tracks.0.keys").items().size(), 3);
    user.press(Qt::CTRL | Qt::Key_Z);
    user.press(Qt::CTRL | Qt::Key_Z);
    EXPECT_FALSE(editor.document()->isModified());
}

TEST_F(EditorWindow, ALoopPlaysRoundAndRoundAndTellsOfItsSeam) {
    editor.files()->open(folder.write(
        "loop.covey.json", soloText(R"("agent": {"velocity": [0.2, 0, 0]})", R"({"duration": 1, "loop": true})")));
    user.settle();
    EXPECT_THAT(editor.lanes()->property("lanes").toList().at(0).toMap()["text"].toString().toStdString(),
                testing::HasSubstr("of its acceleration"));
    editor.playback()->step(75);
    user.settle();
    EXPECT_EQ(editor.playback()->playhead(), 0.25);
    EXPECT_NEAR(editor.playback()->time(), 0.25, 1e-9);
}

}  // namespace
}  // namespace covey::test
