// covey_gather FOLDER PROGRAM... fills the archive's folder: a runtime for the programs, and a starter for each.

#include <QCoreApplication>
#include <QFileInfo>
#include "app/export/pack/runtime.h"
#include "app/files/exit_status.h"
#include "app/files/scene_file.h"

namespace covey {
namespace {

Problems gather(const QString& folder, const QStringList& programs) {
    Result<FileCopies> files = runtimeOf(programs);
    if (!files) return files.problems();
    for (const QString& program : programs) files->emplace(QFileInfo(program).fileName(), starterOf(program));
    const Staging staging(folder);
    if (const Result<ExportReport> copied = staging.copy(*files, {}); !copied) return copied.problems();
    if (const std::optional<Problem> failure = staging.commit()) return {*failure};
    return {};
}

}  // namespace
}  // namespace covey

// NOLINTNEXTLINE(bugprone-exception-escape): in a packager's tool, an exception may as well end the program.
int main(int argc, char** argv) {
    using namespace covey;
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    if (arguments.size() < 3) return exitWrongCall;
    const Problems problems = gather(arguments[1], arguments.mid(2));
    printProblems(problems, arguments[1]);
    return problems.empty() ? exitDone : exitFailed;
}
