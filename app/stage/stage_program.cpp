#include "app/stage/stage_program.h"

#include <iostream>

#include <QCoreApplication>
#include <QQuickWindow>

#include "app/files/exit_status.h"
#include "app/files/scene_file.h"
#include "app/files/used_files.h"
#include "app/shell/main_window.h"
#include "app/stage/stage.h"
#include "core/schema/json_writer.h"

namespace covey {
namespace {

void waitUntil(const std::function<bool()>& isDone) {
    while (!isDone())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
}

}  // namespace

int runWindow(const QString& qmlFile, QObject& backend, Stage& stage, const Launch& launch, const UsedFiles& used) {
    const bool takesScreenshot = !launch.screenshot.isEmpty();
    if (const std::optional<Problem> refusal = takesScreenshot ? used.refusalOf(launch.screenshot) : std::nullopt) {
        printProblems({*refusal}, launch.screenshot);
        return exitFailed;
    }
    if (launch.isClothOnGpu) {
        QObject::connect(&stage, &Stage::clothNoted,
                         [](const QString& note) { std::cerr << note.toStdString() << '\n'; });
        stage.setClothOnGpu(true);
    }
    if (launch.tick || takesScreenshot) {
        stage.pause();
        // After the first picture, so that the camera frames the scene's start, whichever tick is shown.
        QObject::connect(
            &stage, &Stage::pictureChanged, &stage, [&stage, tick = launch.tick.value_or(0)] { stage.step(tick); },
            Qt::SingleShotConnection);
    }
    const MainWindow main(qmlFile, backend, launch);
    if (!main.window()) return exitFailed;
    if (!takesScreenshot) return QCoreApplication::exec();

    waitUntil([&] { return stage.isSettled() && main.window()->isExposed(); });
    const Picture* picture = stage.picture();
    const bool reachedTick = picture && picture->list->tick == launch.tick.value_or(0);
    const std::optional<Problem> failure = reachedTick
                                               ? main.saveScreenshot(launch.screenshot)
                                               : Problem{"", "there is no scene, or not enough memory to run it"};
    if (failure) {
        printProblems({*failure}, launch.screenshot);
        return exitFailed;
    }
    std::cout << writeJsonLine(Value::Object{{"ticks", picture->list->tick}, {"hash", stage.report().totals.hash}})
              << '\n';
    return exitDone;
}

}  // namespace covey
