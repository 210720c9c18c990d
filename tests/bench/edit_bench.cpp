// These time the GUI thread alone, with no window to draw.
#include <benchmark/benchmark.h>
#include <QGuiApplication>
#include <QStandardPaths>
#include "app/editor/editor.h"
#include "core/scene/field_access.h"
#include "tests/support/programs.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

struct IdleEditor {
    void settle() {
        while (!editor.playback()->isSettled()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }

    int noArguments = 0;
    QGuiApplication application{noArguments, nullptr};
    // Apart from the user's own recent files and unsaved work.
    bool isApart = (QStandardPaths::setTestModeEnabled(true), true);
    Editor editor{""};
};

void guiThreadForAFrame(benchmark::State& state) {
    IdleEditor idle;
    idle.editor.document()->open(QString::fromStdString(projectPath("tests/scenes/flock-100k.covey.json")));
    idle.settle();
    while (state.KeepRunning()) {
        idle.editor.playback()->step();
        idle.settle();
    }
}

void openEditAndSaveEntities(benchmark::State& state) {
    std::string entities;
    for (int at = 0; at < state.range(0); ++at)
        entities += filled(R"(%1{"id": "a%2", "components": {"transform": {"position": [%2, 0, 0]}, "agent": {},
            "behavior": {"goals": [{"id": "g", "type": "wander"}]}}})",
                           at > 0 ? "," : "", at);
    const Folder folder;
    const QString path = folder.write("many.covey.json", sceneText(entities));
    IdleEditor idle;
    Document& document = *idle.editor.document();
    while (state.KeepRunning()) {
        document.open(path);
        idle.settle();
        const bool hasFailed =
            document.apply("Edit", withField(document.scene(), "a7.agent.mass", Value(2))) || document.save(path);
        idle.settle();
        if (hasFailed) state.SkipWithError("the scene was not edited and saved");
    }
}

BENCHMARK(guiThreadForAFrame)->Iterations(20);
BENCHMARK(openEditAndSaveEntities)->Arg(5000)->Arg(50'000)->Iterations(1)->UseRealTime();

}  // namespace
}  // namespace covey::test
