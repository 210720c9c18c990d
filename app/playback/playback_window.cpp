#include "app/playback/playback_window.h"

#include <iostream>

#include <QCoreApplication>
#include <QQuickWindow>

#include "app/files/exit_status.h"
#include "app/files/scene_file.h"
#include "app/files/used_files.h"
#include "app/playback/offline_renderer.h"
#include "app/shell/main_window.h"
#include "core/schema/json/json_writer.h"

namespace covey {
namespace {

void waitUntil(const std::function<bool()>& isDone) {
    while (!isDone())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
}

/// False, once it has said why, if the screenshot would replace a file that is used.
bool applyLaunch(PlaybackController& playback, const Launch& launch, const UsedFiles& used) {
    if (const std::optional<Problem> refusal =
            launch.screenshot.isEmpty() ? std::nullopt : used.refusalOf(launch.screenshot)) {
        printProblems({*refusal}, launch.screenshot);
        return false;
    }
    if (!launch.quality.isEmpty())
        playback.setQuality(launch.quality == "low" ? PlaybackController::Low : PlaybackController::High);
    if (launch.isClothOnGpu) {
        QObject::connect(&playback, &PlaybackController::clothNoted,
                         [](const QString& note) { std::cerr << note.toStdString() << '\n'; });
        playback.setClothOnGpu(true);
    }
    return true;
}

/// Returns the exit status.
int reportScreenshot(const std::optional<Problem>& failure, const Launch& launch, const std::string& hash) {
    if (failure)
        printProblems({*failure}, launch.screenshot);
    else
        std::cout << writeJsonLine(Value::Object{{"ticks", launch.tick.value_or(0)}, {"hash", hash}}) << '\n';
    return failure ? exitFailed : exitDone;
}

Problem noRun() { return {"", "there is no scene, or not enough memory to run it"}; }

}  // namespace

int saveStill(PlaybackController& playback, const Launch& launch, const UsedFiles& used) {
    if (!applyLaunch(playback, launch, used)) return exitFailed;
    if (!playback.scene()) return reportScreenshot(noRun(), launch, {});
    Settings settings = playback.scene()->settings;
    const QSize size = launch.size.isValid() ? launch.size : QSize(1280, 720);
    std::tie(settings.exportWidth, settings.exportHeight) = std::pair(size.width(), size.height());
    settings.exportTransparent = settings.exportTransparent || launch.isTransparent;
    playback.pause();
    OfflineRenderer renderer(playback, settings, isExrPath(launch.screenshot));
    std::optional<MovieFrame> frame;
    renderer.shoot(double(launch.tick.value_or(0)) / settings.tickRate,
                   [&](MovieFrame drawn) { frame = std::move(drawn); });
    waitUntil([&] { return frame.has_value(); });
    if (frame && frame->fault) return reportScreenshot(frame->fault, launch, {});
    if (!frame || frame->image.isNull())
        return reportScreenshot(
            playback.transport().status().work == RunStatus::Work::OutOfMemory ? noRun() : undrawnFrame(), launch, {});
    return reportScreenshot(saveFrame(*frame, launch.screenshot, settings.exportTransparent), launch, renderer.hash());
}

int runWindow(const QString& qmlFile, QObject& backend, PlaybackController& playback, const Launch& launch,
              const UsedFiles& used) {
    if (!applyLaunch(playback, launch, used)) return exitFailed;
    const bool takesScreenshot = !launch.screenshot.isEmpty();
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

    waitUntil([&] { return playback.isSettled() && !playback.viewpoint().isMoving && main.window()->isExposed(); });
    const RenderSnapshot* snapshot = playback.snapshot();
    const bool reachedTick = snapshot && snapshot->list->tick == launch.tick.value_or(0);
    return reportScreenshot(reachedTick ? main.saveScreenshot(launch.screenshot) : noRun(), launch,
                            playback.report().totals.hash);
}

}  // namespace covey
