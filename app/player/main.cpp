#include "app/files/exit_status.h"
#include "app/files/scene_file.h"
#include "app/player/player.h"
#include "app/stage/stage_program.h"

int main(int argc, char** argv) {
    using namespace covey;
    return launch(argc, argv, {"covey-player", "Plays a Covey scene.", true}, [](const Launch& request) {
        Player player;
        if (!request.scene.isEmpty()) {
            const Problems problems = player.open(request.scene);
            printProblems(problems, request.scene);
            if (firstError(problems)) return exitFailed;
        }
        if (!request.input.isEmpty()) {
            const Problems problems = player.replay(request.input);
            printProblems(problems, request.input);
            if (firstError(problems)) return exitFailed;
        }
        return runWindow("Covey/Player/PlayerWindow.qml", player, *player.stage(), request);
    });
}
