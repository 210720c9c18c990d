#include "app/editor/preferences.h"

#include <QFileInfo>
#include "app/editor/document/document.h"
#include "app/files/scene_file.h"

namespace covey {

Preferences::Preferences(const Document& document) {
    connect(&document, &Document::matchedFile, this, [this, &document] {
        if (document.path().isEmpty()) return;
        QStringList paths = settings_.value("recentFiles").toStringList();
        paths.prepend(document.path());
        paths.removeDuplicates();
        settings_.setValue("recentFiles", paths.mid(0, 8));
        emit recentFilesChanged();
    });
}

QVariantList Preferences::recentFiles() const {
    QVariantList files;
    for (const QString& path : settings_.value("recentFiles").toStringList())
        if (QFileInfo::exists(path)) files << QVariantMap{{"key", path}, {"label", sceneNameOf(path)}};
    return files;
}

}  // namespace covey
