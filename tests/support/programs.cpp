#include "tests/support/programs.h"

#include <QProcess>
#include <fstream>

#include "tests/support/scenes.h"

namespace covey::test {

QString programPath(const QString& name) { return QDir(COVEY_BIN_DIR).filePath(name); }

Outcome runProgram(const QString& name, const QStringList& arguments) {
    QProcess process;
    process.start(programPath(name), arguments);
    const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

QString samplePath(const QString& name) {
    return QString::fromStdString(projectPath("resources/scenes/")) + name + ".covey.json";
}

Folder::Folder() : folder_(QDir::temp().filePath("Vögel 鳥 #1 %25 XXXXXX")) {}

QString Folder::write(const QString& name, std::string_view bytes) const {
    std::ofstream(path(name).toStdString(), std::ios::binary) << bytes;
    return path(name);
}

std::string Folder::read(const QString& name) const { return readFile(path(name).toStdString()); }

QStringList Folder::names() const {
    return QDir(folder_.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

}  // namespace covey::test
