#include "app/export/pack/system_files.h"

#include <QDir>
#include <QLibraryInfo>
#include <QProcess>
#include <QRegularExpression>

namespace covey {
namespace {

QString outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    process.waitForFinished(-1);
    return process.readAllStandardOutput();
}

void addFolder(FileCopies& files, const QString& to, const QString& from, const QStringList& patterns) {
    for (const QFileInfo& file : QDir(from).entryInfoList(patterns, QDir::Files))
        files.emplace(to + '/' + file.fileName(), file.filePath());
}

}  // namespace

FileCopies qtModules() {
    FileCopies files;
    const QDir plugins(QLibraryInfo::path(QLibraryInfo::PluginsPath));
    addFolder(files, "plugins/platforms", plugins.filePath("platforms"), {"libqxcb.so"});
    addFolder(files, "plugins/platforminputcontexts", plugins.filePath("platforminputcontexts"),
              {"libcompose*.so", "libibus*.so"});
    addFolder(files, "plugins/imageformats", plugins.filePath("imageformats"),
              {"libqjpeg.so", "libqsvg.so", "libqtga.so", "libqtiff.so", "libqwebp.so"});
    for (const QString kind : {"iconengines", "xcbglintegrations"})
        addFolder(files, "plugins/" + kind, plugins.filePath(kind), {"*.so"});

    const QDir modules(QLibraryInfo::path(QLibraryInfo::QmlImportsPath));
    for (const QString module :
         {"QML", "QtQml", "QtQml/Base", "QtQml/Models", "QtQml/WorkerScript", "QtQuick", "QtQuick/Layouts",
          "QtQuick/Shapes", "QtQuick/Templates", "QtQuick/Window", "QtQuick3D"})
        addFolder(files, "qml/" + module, modules.filePath(module), {"qmldir", "*.so", "*.qml"});
    return files;
}

Result<FileCopies> librariesOf(const QStringList& binaries) {
    static const QRegularExpression line(R"(^\t(\S+) => (?:not found|(.+) \(0x\w+\))$)",
                                         QRegularExpression::MultilineOption);
    static const QRegularExpression ofGlibc(R"(^lib(c|dl|m|mvec|pthread|resolv|rt|util)\.so)");
    // A computer's graphics drivers and font settings may need its own, newer copy of these. So each lies in a folder
    // by itself, which the starter passes over if the computer has one.
    static const QRegularExpression spare(
        R"(^lib(stdc\+\+|gcc_s|GL|EGL|OpenGL|X|xcb|drm|gbm|wayland|z\.|zstd|lzma|expat|ffi|bsd|md\.|asound|)"
        R"(fontconfig|freetype|harfbuzz|graphite|png|brotli|pcre2-8|g(lib|io|module|object|thread)-2))");
    FileCopies files;
    for (const QRegularExpressionMatch& match : line.globalMatch(outputOf("ldd", binaries))) {
        const QString name = match.captured(1);
        if (match.captured(2).isEmpty()) return Problem{"", "the library " + name.toStdString() + " is missing"};
        if (!name.startsWith("lib") || name.contains(ofGlibc)) continue;
        files.emplace((name.contains(spare) ? "spares/" + name + '/' : "libraries/") + name, match.captured(2));
    }
    if (files.empty()) return Problem{"", "cannot list the player's libraries, because ldd did not run"};
    return files;
}

FileCopies licensesOf(const FileCopies& files) {
    // A package may know its file without the /usr in front.
    QStringList query{"--search"};
    for (const auto& [to, from] : files) {
        const QString real = QFileInfo(from).canonicalFilePath();
        query << real << real.section('/', 2, -1, QString::SectionIncludeLeadingSep);
    }
    FileCopies licenses;
    for (const QString& owner : outputOf("dpkg-query", query).split('\n')) {
        const QString package = owner.section(':', 0, 0);
        if (const QString notice = "/usr/share/doc/" + package + "/copyright"; QFileInfo::exists(notice))
            licenses.emplace("licenses/" + package, notice);
    }
    // The notices refer to these.
    if (!licenses.empty()) addFolder(licenses, "licenses/common-licenses", "/usr/share/common-licenses", {"*"});
    return licenses;
}

}  // namespace covey
