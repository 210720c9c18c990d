#include "app/export/pack/runtime.h"

#include <QCoreApplication>
#include <QDirIterator>
#include <clocale>
#include <tuple>
#include "app/export/pack/system_files.h"
#include "core/audio/sound_files.h"

namespace covey {
namespace {

#ifdef Q_OS_MACOS
constexpr const char* runtimeFolder = "Covey.app/Contents/";
#else
constexpr const char* runtimeFolder = "runtime/";
#endif
/// Only a runtime has a bank of its own.
constexpr const char* ownBank = "share/covey/default.sf2";
constexpr const char* ownFonts = "share/covey/fonts/";

constexpr const char* webFolder = "share/covey/web";
/// The Blender add-on and the shaders, which take what Covey exports.
constexpr const char* addOnPrefix = "covey_";

/// Whether any is more than the player.
bool canExport(const QStringList& programs) {
    return std::ranges::any_of(programs,
                               [](const QString& program) { return QFileInfo(program).baseName() != "covey-player"; });
}

QDir prefixOf(const QString& program) { return {QDir::cleanPath(QFileInfo(program).absolutePath() + "/..")}; }

/// All that is there, but for Covey's other programs.
FileCopies wholeRuntime(const QDir& prefix, const QStringList& programs) {
    FileCopies files;
    for (QDirIterator found(prefix.path(), QDir::Files, QDirIterator::Subdirectories); found.hasNext();) {
        const QFileInfo file(found.next());
        const bool isProgram = file.dir() == QFileInfo(programs.front()).dir() &&
                               (file.baseName() == "covey" || file.baseName() == "covey-editor");
        const bool isNeedless = (file.path().endsWith(webFolder) ||
                                 (file.path().endsWith("share/covey") && file.fileName().startsWith(addOnPrefix))) &&
                                !canExport(programs);
        if (!isNeedless && (!isProgram || programs.contains(file.filePath())))
            files.emplace(prefix.relativeFilePath(file.filePath()), file.filePath());
    }
    return files;
}

Result<FileCopies> newRuntime(const QDir& prefix, const QStringList& programs) {
    if (QSysInfo::kernelType() != "linux") return Problem{"", "only an installed Covey can include its player"};
    FileCopies files{{"bin/qt.conf", prefix.filePath("share/covey/qt.conf")},
                     {"licenses/Covey", prefix.filePath("share/covey/LICENSE")},
                     {COVEY_STARTER, prefix.filePath(COVEY_STARTER)}};
    FileCopies borrowed{{ownBank, QString::fromStdString(bankPath(""))}};
    for (const QFileInfo& font : QDir(COVEY_FONTS).entryInfoList({"Inter-Regular.*", "Inter-SemiBold.*"}))
        borrowed.emplace(ownFonts + font.fileName(), font.filePath());
    for (const QFileInfo& file :
         QDir(prefix.filePath(webFolder)).entryInfoList(QDir::Files) +
             QDir(prefix.filePath("share/covey")).entryInfoList({QString(addOnPrefix) + '*'}, QDir::Files))
        if (canExport(programs)) files.emplace(prefix.relativeFilePath(file.filePath()), file.filePath());
    FileCopies loaded = qtModules();
    for (const QString& program : programs) files.emplace("bin/" + QFileInfo(program).fileName(), program);

    QStringList binaries = programs;
    for (const auto& [to, from] : loaded)
        if (from.endsWith(".so")) binaries << from;
    Result<FileCopies> libraries = librariesOf(binaries);
    if (!libraries) return libraries;
    borrowed.merge(loaded);
    borrowed.merge(*libraries);
    files.merge(licensesOf(borrowed));
    files.merge(borrowed);
    return files;
}

}  // namespace

QString playerProgram() {
    return QCoreApplication::applicationDirPath() + "/covey-player" + (QSysInfo::kernelType() == "winnt" ? ".exe" : "");
}

void keepDecimalPoints() {
    std::ignore = std::setlocale(LC_NUMERIC, "C");  // NOLINT(concurrency-mt-unsafe): no other thread runs yet.
}

QStringList adoptOwnRuntime() {
    const QDir prefix = prefixOf(playerProgram());
    if (!prefix.exists(ownBank)) return {};
    setDefaultBank(prefix.filePath(ownBank).toStdString());
    QStringList fonts;
    for (const QFileInfo& font : QDir(prefix.filePath(ownFonts)).entryInfoList(QDir::Files)) fonts << font.filePath();
    return fonts;
}

Result<FileCopies> runtimeOf(const QStringList& programs) {
    for (const QString& program : programs)
        if (!QFileInfo(program).isFile()) return Problem{"", program.toStdString() + " is missing"};
    const QDir prefix = prefixOf(programs.front());
    Result<FileCopies> files = prefix.exists(ownBank) ? wholeRuntime(prefix, programs) : newRuntime(prefix, programs);
    if (!files) return files;
    FileCopies placed;
    for (const auto& [to, from] : *files) placed.emplace(runtimeFolder + to, from);
    return placed;
}

QString starterOf(const QString& program) { return prefixOf(program).filePath(COVEY_STARTER); }

}  // namespace covey
