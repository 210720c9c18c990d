#include <QQuickWindow>

#include "core/edit/handles/gizmo.h"
#include "tests/support/near.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {

/// CMake runs these at several scalings of the screen.
class Gizmos : public EditorWindow {
protected:
    void SetUp() override {
        ASSERT_EQ(user.window().devicePixelRatio(), qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());
        editor.files()->open(folder.write(
            "a.json", sceneText(R"({"id": "a", "components": {"transform": {"position": [0, 2, 0]}, "obstacle": {}}},
            {"id": "eye", "components": {"transform": {"position": [9, 10, 12], "rotation": [-28, 37, 0]}, "camera": {}}})")));
        user.click("outliner a");
    }

    Vec3 pointOn(GizmoMode mode, GizmoHandle handle, bool isLocal = false) {
        return Gizmo(mode, movablesOf(*editor.playback()->snapshot()->list, {"a"}), isLocal,
                     editor.playback()->camera()->view())
            .pointOn(handle);
    }
    void dragBy(Vec3 from, Vec3 offset, Qt::KeyboardModifiers modifiers = {}) {
        user.drag(user.pixelOf(from), user.pixelOf(from + offset), Qt::LeftButton, modifiers);
    }
};

TEST_F(Gizmos, MoveRotateAndScale) {
    user.press(Qt::Key_W);
    const Vec3 origin{0, 2, 0};
    const Vec3 tip = pointOn(GizmoMode::Move, {GizmoHandle::Kind::Axis, 0});
    const QColor drawn = user.window().grabWindow().pixelColor(user.pixelOf(glm::mix(origin, tip, 0.9F)) *
                                                               user.window().devicePixelRatio());
    EXPECT_GT(drawn.red(), drawn.blue() + 80);
    dragBy(tip, {2, 0, 0});
    EXPECT_TRUE(isNear(vectorAt("a.transform.position"), {2, 2, 0}, 0.06F));
    EXPECT_EQ(editor.document()->undoName(), "Move");
    dragBy(pointOn(GizmoMode::Move, {GizmoHandle::Kind::Plane, 1}), {-2.1F, 0, 1.1F}, Qt::ControlModifier);
    EXPECT_EQ(vectorAt("a.transform.position"), Vec3(0, 2, 1));

    user.press(Qt::Key_E);
    user.click("snap");
    const Vec3 arm = pointOn(GizmoMode::Rotate, {GizmoHandle::Kind::Axis, 1}) - Vec3(0, 2, 1);
    dragBy(Vec3(0, 2, 1) + arm, AffineTransform::from({}, {0, 87, 0}, Vec3(1)).vector(arm) - arm);
    EXPECT_EQ(vectorAt("a.transform.rotation"), Vec3(0, 90, 0));

    user.press(Qt::Key_R);
    const Vec3 end = pointOn(GizmoMode::Scale, {GizmoHandle::Kind::Axis, 2});
    dragBy(end, end - Vec3(0, 2, 1));
    EXPECT_EQ(vectorAt("a.transform.scale"), Vec3(1, 1, 2));

    user.press(Qt::Key_W);
    user.click("local axes");
    dragBy(pointOn(GizmoMode::Move, {GizmoHandle::Kind::Axis, 0}, true), {0, 0, -3});
    EXPECT_EQ(vectorAt("a.transform.position"), Vec3(0, 2, -2));

    const auto pixelsLong = [&] {
        return QLineF(user.pixelOf({0, 2, -2}), user.pixelOf(pointOn(GizmoMode::Move, {GizmoHandle::Kind::Axis, 1})))
            .length();
    };
    const double near = pixelsLong();
    user.scroll(user.reach("playback"), -8);
    EXPECT_NEAR(pixelsLong(), near, near / 10);
}

}  // namespace covey::test
