#include "app/export/pack/web_site.h"

#include <QCoreApplication>
#include <QDir>
#include <QUrl>

namespace covey {

Result<FileCopies> webRuntime() {
    const QDir folder(QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/covey/web"));
    FileCopies files;
    for (const char* name : {"covey.js", "covey.wasm", "covey-licenses.txt"}) {
        if (!folder.exists(name))
            return Problem{"", "this build of Covey lacks its web player, " + folder.filePath(name).toStdString() +
                                   "; in the source folder, packaging/dev web makes it"};
        files.emplace(name, folder.filePath(name));
    }
    return files;
}

std::string webPageFor(const QString& title, const QString& sceneFile) {
    // A browser runs no module from a disk, so until the element is defined, the page says why it may not be.
    return QString(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%1</title>
<link rel="icon" href="data:,">
<style>
  html, body, covey-scene { width: 100%; height: 100%; margin: 0; background: #14161b; color: #e6e9ef; outline: none; }
  covey-scene p { position: fixed; inset: 40% 10%; font: 16px/1.5 sans-serif; text-align: center; animation: late 3s step-end; }
  @keyframes late { from { opacity: 0; } }
</style>
<script type="module" src="covey.js"></script>
<covey-scene src="./%2" loop autofocus tabindex="0">
  <p>This page needs JavaScript, and must come from a web server. To try it on your own computer, run
  <code>python3 -m http.server</code> in its folder, and open the address that that prints.</p>
</covey-scene>
</html>
)")
        .arg(title.toHtmlEscaped(), QString::fromLatin1(QUrl::toPercentEncoding(sceneFile)))
        .toStdString();
}

}  // namespace covey
