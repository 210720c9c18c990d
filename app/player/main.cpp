#include <QCoreApplication>
#include "app/files/exit_status.h"
#include "app/files/scene_file.h"
#include "app/playback/playback_window.h"
#include "app/player/player.h"
#include "app/shell/main_window.h"

namespace covey {
namespace {

constexpr const char* windowFile = "Covey/Player/PlayerWindow.qml";

/// False once it has said why not.
bool linkOsc(OscLink& osc, const Launch& request) {
    std::optional<Problem> failure =
        request.oscPort > 0 ? osc.listen(QHostAddress(request.oscAddress), request.oscPort) : std::nullopt;
    if (!failure && request.oscOutPort > 0) failure = osc.sendTo(request.oscOutHost, request.oscOutPort);
    if (failure) printProblems({*failure}, "OSC");
    return !failure;
}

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
        Player player(request.isKiosk);
        if (!linkOsc(player.osc(), request)) return exitFailed;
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
