#include "app/files/whole_file.h"
#include <QFile>
#include <QFileInfo>
#include <array>

namespace covey {

Result<std::string> readWholeFile(const QString& path, const std::string& expected, qint64 mostBytes) {
    if (QFileInfo(path).isDir()) return Problem{"", "this is a folder; expected " + expected};
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return Problem{"", "cannot read the file: " + file.errorString().toStdString()};
    const Problem tooLarge{
        "", expected + " can be at most " + std::to_string(mostBytes >> 20U) + " MiB, and this is larger"};
    if (file.size() > mostBytes) return tooLarge;
    // A pipe or a device has no size, and may have no end.
    std::string bytes;
    bytes.reserve(std::size_t(file.size()));
    std::array<char, 65536> piece{};
    while (const qint64 size = file.read(piece.data(), std::ssize(piece))) {
        if (size < 0) return Problem{"", "cannot read the file: " + file.errorString().toStdString()};
        if (std::ssize(bytes) + size > mostBytes) return tooLarge;
        bytes.append(piece.data(), std::size_t(size));
    }
    return bytes;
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
