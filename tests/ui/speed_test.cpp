#include <gmock/gmock.h>
#include <QQuickWindow>
#include <QSignalSpy>

#include "tests/support/trial.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {
namespace {

TEST_F(EditorWindow, TheProfilerNamesWhatIsSlowAndLeadsToIt) {
    editor.files()->open(samplePath("first-flock"));
    user.click("tab Profiler");
    user.click("step");
    EXPECT_NE(user.find("cost Neighbors"), nullptr);
    user.click("cost " + QString::fromStdString(scene().find("birds")->label()));
    EXPECT_EQ(selected(), "birds");
}

TEST_F(EditorWindow, APausedViewIsNotDrawnAgainAtEitherQuality) {
    editor.files()->open(folder.write("a.json", soloText(R"("agent": {})", R"({"groundType": "water"})")));
    for (const auto quality : {PlaybackController::High, PlaybackController::Low}) {
        editor.setQuality(quality);
        user.viewPicture();
        QSignalSpy frames(&user.window(), &QQuickWindow::afterAnimating);
        waitUntil([&] { return !frames.wait(700); }, "the view to rest");
    }
}

TEST_F(EditorWindow, FarAgentsAreSpecksAndADenseBallIsAProblem) {
    editor.files()->open(folder.write("a.json", soloText(R"("spawner": {"count": 6000, "size": [1, 1, 1]},
        "behavior": {"goals": [{"id": "g", "type": "cohere", "radius": 5}]})")));
    user.settle();
    const auto specks = [&] {
        // The coarsest level of detail is the last.
        return editor.playback()->snapshot()->batchRows.back().size() / sizeof(InstanceRow);
    };
    EXPECT_EQ(specks(), 0);
    editor.playback()->camera()->zoom(200);
    user.settle();
    EXPECT_EQ(specks(), 6000);
    user.click("tab Problems");
    user.click("problem a.behavior");
    EXPECT_EQ(selected(), "a");
}

}  // namespace
}  // namespace covey::test
