#include "app/export/staging.h"

#include <QDirIterator>
#include "app/files/whole_file.h"

namespace covey {

// The room is on the folder's own disk, so that moving a file out of it copies nothing.
Staging::Staging(const QString& folder)
    : folder_(realPathOf(folder)), room_(QFileInfo(folder_).isDir() ? folder_ : QFileInfo(folder_).path()) {
    if (!room_.failure()) QDir().mkdir(pathOf({}));
}

std::optional<Problem> Staging::failure() const {
    if (QFileInfo(folder_).isFile()) return Problem{"", "this is a file; expected a folder"};
    return room_.failure();
}

Result<ExportReport> Staging::copy(const FileCopies& files, const Progress& progress) const {
    if (const std::optional<Problem> problem = failure()) return *problem;
    double done = 0;
    for (const auto& [to, from] : files) {
        if (!goesOn(progress, done++ / double(files.size()))) return ExportReport{.isCancelled = true};
        QDir().mkpath(QFileInfo(pathOf(to)).path());
        if (QFile file(from); !file.copy(pathOf(to)))
            return Problem{"", "cannot copy " + from.toStdString() + ": " + file.errorString().toStdString()};
    }
    return ExportReport{.isCancelled = !goesOn(progress, 1)};
}

std::optional<Problem> Staging::commit() const {
    std::vector<std::pair<QFileInfo, QFileInfo>> moves;
    for (QDirIterator files(pathOf({}), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();) {
        const QString path = files.next();
        const QFileInfo to(QDir(folder_).filePath(QDir(pathOf({})).relativeFilePath(path)));
        if (to.isDir()) return Problem{"", "a folder is in the way of " + to.filePath().toStdString()};
        moves.emplace_back(QFileInfo(path), to);
    }
    for (const auto& [from, to] : moves) {
        std::error_code error;
        QDir().mkpath(to.path());
        std::filesystem::rename(from.filesystemFilePath(), to.filesystemFilePath(), error);
        if (error) return Problem{"", "cannot write " + to.filePath().toStdString() + ": " + error.message()};
    }
    return std::nullopt;
}

}  // namespace covey
