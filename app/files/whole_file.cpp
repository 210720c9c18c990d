#include "app/files/whole_file.h"
#include <QFile>
#include <QFileInfo>

namespace covey {

Result<std::string> readWholeFile(const QString& path, const std::string& expected, qint64 mostBytes) {
    if (QFileInfo(path).isDir()) return Problem{"", "this is a folder; expected " + expected};
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return Problem{"", "cannot read the file: " + file.errorString().toStdString()};
    if (file.size() > mostBytes)
        return Problem{"",
                       expected + " can be at most " + std::to_string(mostBytes >> 20U) + " MiB, and this is larger"};
    return file.readAll().toStdString();
}

WholeFile::WholeFile(const QString& path) : file_(path), isSound_(file_.open(QIODevice::WriteOnly)) {}

bool WholeFile::write(std::string_view bytes) {
    // Qt 6.4 commits even if its last, buffered write fails, so that write is made and checked here.
    isSound_ = isSound_ && file_.write(bytes.data(), qint64(bytes.size())) == qint64(bytes.size()) && file_.flush();
    return isSound_;
}

std::optional<Problem> WholeFile::commit() {
    if (isSound_ && file_.commit()) return std::nullopt;
    return Problem{"", "cannot write the file: " + file_.errorString().toStdString()};
}

}  // namespace covey
