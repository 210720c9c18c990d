#include "app/editor/document/mentions.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>

namespace covey {

QStringList filesMentioning(const std::string& id, const QString& scenePath) {
    constexpr qint64 largestFile = 2 << 20;
    constexpr qint64 sniffed = 512;
    int left = 2000;
    const QRegularExpression word("(?<![A-Za-z0-9_-])" + QString::fromStdString(id) + "(?![A-Za-z0-9_-])");
    const QDir folder = QFileInfo(scenePath).dir();
    QStringList found;
    for (QList<QDir> open{folder}; !scenePath.isEmpty() && !open.isEmpty() && left > 0;) {
        for (const QFileInfo& entry : open.takeFirst().entryInfoList(
                 QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks, QDir::Name)) {
            if (left-- <= 0) break;
            if (entry.isDir()) open << entry.filePath();
            QFile file(entry.filePath());
            if (!entry.isFile() || entry.size() > largestFile || entry.fileName().endsWith(".covey.json") ||
                entry == QFileInfo(scenePath) || !file.open(QIODevice::ReadOnly) || file.peek(sniffed).contains('\0'))
                continue;
            if (QString::fromUtf8(file.readAll()).contains(word)) found << folder.relativeFilePath(entry.filePath());
        }
    }
    return found;
}

}  // namespace covey
