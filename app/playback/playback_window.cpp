#include "app/playback/playback_window.h"

#include <iostream>

#include <QCoreApplication>
#include <QQuickWindow>

#include "app/files/exit_status.h"
#include "app/files/scene_file.h"
#include "app/files/used_files.h"
#include "app/playback/playback_controller.h"
#include "app/shell/main_window.h"
#include "core/schema/json/json_writer.h"

namespace covey {
namespace {

void waitUntil(const std::function<bool()>& isDone) {
    while (!isDone())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
}

}  // namespace

int runWindow(const QString& qmlFile, QObject& backend, PlaybackController& playback, const Launch& launch,
              const UsedFiles& used) {
    const bool takesScreenshot = !launch.screenshot.isEmpty();
    if (const std::optional<Problem> refusal = takesScreenshot ? used.refusalOf(launch.screenshot) : std::nullopt) {
        printProblems({*refusal}, launch.screenshot);
        return exitFailed;
    }
    if (launch.isClothOnGpu) {
        QObject::connect(&playback, &PlaybackController::clothNoted,
                         [](const QString& note) { std::cerr << note.toStdString() << '\n'; });
        playback.setClothOnGpu(true);
    }
    if (launch.tick || takesScreenshot) {
        playback.pause();
        // After the first picture, so that the camera frames the scene's start, whichever tick is shown.
        QObject::connect(
            &playback, &PlaybackController::snapshotChanged, &playback,
            [&playback, tick = launch.tick.value_or(0)] { playback.step(tick); }, Qt::SingleShotConnection);
    }
    const MainWindow main(qmlFile, backend, launch);
    if (!main.window()) return exitFailed;
    if (!takesScreenshot) return QCoreApplication::exec();

    waitUntil([&] { return playback.isSettled() && main.window()->isExposed(); });
    const RenderSnapshot* snapshot = playback.snapshot();
    const bool reachedTick = snapshot && snapshot->list->tick == launch.tick.value_or(0);
    const std::optional<Problem> failure = reachedTick
                                               ? main.saveScreenshot(launch.screenshot)
                                               : Problem{"", "there is no scene, or not enough memory to run it"};
    if (failure) {
        printProblems({*failure}, launch.screenshot);
        return exitFailed;
    }
    std::cout << writeJsonLine(Value::Object{{"ticks", snapshot->list->tick}, {"hash", playback.report().totals.hash}})
              << '\n';
    return exitDone;
}

}  // namespace covey
