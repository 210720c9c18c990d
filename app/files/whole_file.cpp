#include "app/files/whole_file.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <array>
#include <cerrno>

namespace covey {
namespace {

constexpr auto digestAlgorithm = QCryptographicHash::Blake2b_160;

}  // namespace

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

QString realPathOf(const QString& path) {
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(QFileInfo(path).filesystemFilePath(), error);
    const std::filesystem::path real = std::filesystem::weakly_canonical(whole, error);
    return QFileInfo(error ? whole : real).filePath();
}

bool isOccupied(const QString& path) { return QFileInfo::exists(path) || QFileInfo(path).isSymLink(); }

std::string digestOf(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), digestAlgorithm).toHex().toStdString();
}

std::string digestOfFile(const QString& path) {
    QFile file(path);
    QCryptographicHash hash(digestAlgorithm);
    const bool isRead = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file);
    return isRead ? hash.result().toHex().toStdString() : std::string();
}

Problem lastWriteFailure() {
    const int cause = errno;
    return {"", "cannot write the file: " + (cause == ENOSPC ? "the disk is full (no space left on the device)"
                                                             : std::generic_category().message(cause))};
}

WholeFile::WholeFile(const QString& path) : file_(path) {
    if (!file_.open(QIODevice::WriteOnly))
        failure_ = Problem{"", "cannot write the file: " + file_.errorString().toStdString()};
}

bool WholeFile::write(std::string_view bytes) {
    // Qt 6.4 commits even if its last, buffered write fails, so that write is made and checked here.
    if (!failure_ && (file_.write(bytes.data(), qint64(bytes.size())) != std::ssize(bytes) || !file_.flush()))
        failure_ = lastWriteFailure();
    return !failure_;
}

std::optional<Problem> WholeFile::commit() {
    if (!failure_ && !file_.commit())
        failure_ = Problem{"", "cannot write the file: " + file_.errorString().toStdString()};
    return failure_;
}

}  // namespace covey
