#include <QCoreApplication>
#include "app/files/exit_status.h"
#include "app/files/scene_file.h"
#include "app/playback/playback_window.h"
#include "app/player/player.h"
#include "app/shell/main_window.h"

namespace covey {
namespace {

constexpr const char* windowFile = "Covey/Player/PlayerWindow.qml";

int recordMovie(Player& player, const Launch& request) {
    const MainWindow main(windowFile, player, {.size = {480, 380}});
    if (!main.window()) return exitFailed;
    int status = exitFailed;
    QObject::connect(player.exporter(), &Exporter::finished, [&](const Result<ExportReport>& result) {
        printProblems(result.problems(), request.movie);
        if (result && !result->isCancelled) {
            for (const std::string& item : result->leftOut)
                printProblems({{"", "left out: " + item, Severity::Warning}}, request.movie);
            printProblems(result->warnings, request.movie);
            status = exitDone;
        }
        QCoreApplication::exit();
    });
    player.record(request.movie, request.size, request.fps, request.isTransparent);
    QCoreApplication::exec();
    return status;
}

}  // namespace
}  // namespace covey

int main(int argc, char** argv) {
    using namespace covey;
    return launch(argc, argv, {"covey-player", "Plays a Covey scene.", true}, [](const Launch& request) {
        Player player;
        Problems ofFile;
        if (!request.scene.isEmpty()) {
            ofFile = player.open(request.scene);
            printProblems(ofFile, request.scene);
            if (firstError(ofFile)) return exitFailed;
        }
        if (!request.settings.empty()) {
            Problems problems = player.set(request.settings);
            std::erase_if(problems, [&](const Problem& problem) { return std::ranges::count(ofFile, problem) > 0; });
            printProblems(problems, request.scene + " with --set");
            if (firstError(problems)) return exitWrongCall;
        }
        if (!request.input.isEmpty()) {
            const Problems problems = player.replay(request.input);
            printProblems(problems, request.input);
            if (firstError(problems)) return exitFailed;
        }
        if (!request.screenshot.isEmpty()) return saveStill(*player.playback(), request, player.usedFiles());
        return request.movie.isEmpty() ? runWindow(windowFile, player, *player.playback(), request, player.usedFiles())
                                       : recordMovie(player, request);
    });
}
