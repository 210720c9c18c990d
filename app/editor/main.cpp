#include "app/editor/editor.h"
#include "app/export/pack/runtime.h"
#include "app/files/exit_status.h"
#include "app/files/scene_file.h"
#include "app/playback/playback_window.h"

int main(int argc, char** argv) {
    using namespace covey;
    return launch(argc, argv, {"covey-editor", "Edits a Covey scene."}, [](const Launch& request) {
        Editor editor(playerProgram());
        if (!request.scene.isEmpty()) {
            const Problems problems = editor.document()->open(request.scene);
            printProblems(problems, request.scene);
            if (firstError(problems) && !request.screenshot.isEmpty()) return exitFailed;
            // Whoever opened it from the desktop sees no standard error.
            if (firstError(problems)) editor.prompt()->reportUnopened(request.scene, problems);
        }
        if (request.screenshot.isEmpty() && !editor.prompt()->isOpen()) editor.autosave().offerRecovery();
        return runWindow("Covey/Editor/EditorWindow.qml", editor, *editor.playback(), request,
                         UsedFiles(editor.document()->scene(), editor.document()->assets(), editor.document()->path()));
    });
}
