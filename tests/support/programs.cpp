#include "tests/support/programs.h"

#include <QDeadlineTimer>
#include <QDirIterator>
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

Outcome runInShell(const QString& script, const QString& name, const QStringList& arguments) {
    return runProgram("/bin/sh", QStringList{"-c", script, "sh", programPath(name)} + arguments);
}

void startUntilAtWork(QProcess& process, const QString& name, const QStringList& arguments, const QString& output) {
    const auto workFolders = [&] {
        QStringList locked;
        for (const QFileInfo& work : QFileInfo(output).dir().entryInfoList({".covey-*"}, QDir::Dirs | QDir::Hidden))
            // A lock that is still empty names no owner, so nobody could tell later that it was abandoned.
            if (std::ranges::any_of(QDir(work.filePath()).entryInfoList(QDir::Files | QDir::Hidden),
                                    [](const QFileInfo& file) { return file.size() > 0; }))
                locked << work.fileName();
        return locked;
    };
    const QStringList before = workFolders();
    process.start(programPath(name), arguments);
    for (const QDeadlineTimer deadline(60'000); !deadline.hasExpired() && !process.waitForFinished(1);)
        if (std::ranges::any_of(workFolders(), [&](const QString& work) { return !before.contains(work); })) return;
    throw std::runtime_error("it never got to work: " + process.readAllStandardError().toStdString());
}

QString samplePath(const QString& name) {
    return QString::fromStdString(projectPath("resources/scenes/")) + name + ".covey.json";
}

Folder::Folder() : folder_(QDir::temp().filePath("Vögel 鳥 #1 %25 XXXXXX")) {}

QString Folder::write(const QString& name, std::string_view bytes) const {
    QDir().mkpath(QFileInfo(path(name)).path());
    std::ofstream(path(name).toStdString(), std::ios::binary) << bytes;
    return path(name);
}

std::string Folder::read(const QString& name) const { return readFile(path(name).toStdString()); }

QStringList Folder::names() const {
    return QDir(folder_.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

std::map<std::string, std::string> Folder::contents() const {
    std::map<std::string, std::string> files;
    for (QDirIterator found(folder_.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         found.hasNext();) {
        const QString name = QDir(folder_.path()).relativeFilePath(found.next());
        files[name.toStdString()] = read(name);
    }
    return files;
}

}  // namespace covey::test
