#include "app/files/file_outlet.h"

#include <QBuffer>
#include "app/files/images.h"

namespace covey {
namespace {

[[noreturn]] void stopForStash() {
    throw ExportStopped(Problem{"", "cannot write a working file beside it; is the disk full?"});
}

}  // namespace

FileOutlet::FileOutlet(const QString& path, Progress progress)
    : folder_(QFileInfo(path).absoluteDir()),
      file_(path),
      stash_(folder_.filePath(".covey-XXXXXX")),
      progress_(std::move(progress)) {
    if (file_.descriptor() < 0) throw ExportStopped(file_.commit());
}

void FileOutlet::write(std::string_view bytes) {
    if (!file_.write(bytes)) throw ExportStopped(file_.commit());
}

std::uint64_t FileOutlet::stash(std::string_view bytes) {
    if (!stash_.isOpen() && !stash_.open()) stopForStash();
    const qint64 end = stash_.size();
    if (!stash_.seek(end) || stash_.write(bytes.data(), qint64(bytes.size())) != std::ssize(bytes) || !stash_.flush())
        stopForStash();
    return std::uint64_t(end);
}

void FileOutlet::fetch(std::uint64_t place, std::span<char> bytes) {
    if (!stash_.seek(qint64(place)) || stash_.read(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        stopForStash();
}

std::shared_ptr<const std::string> FileOutlet::pngOf(const std::string& image) {
    const Result<QImage> picture = spriteImage(image);
    QBuffer png;
    return picture && picture->save(&png, "PNG") ? std::make_shared<const std::string>(png.data().toStdString())
                                                 : nullptr;
}

void FileOutlet::report(double shareDone) {
    if (progress_ && !progress_(shareDone)) throw ExportStopped();
}

void FileOutlet::commit() {
    QStringList made;
    std::optional<Problem> failure;
    for (const auto& [name, bytes] : beside_) {
        const QFileInfo place(folder_.filePath(QString::fromStdString(name)));
        // Its name is its content's, so the pieces of a split bake share it.
        if (failure || place.isFile()) continue;
        folder_.mkpath(place.path());
        made.append(place.filePath());
        WholeFile file(place.filePath());
        file.write(bytes);
        failure = file.commit();
        if (failure) failure->where = name;
    }
    if (!failure) failure = file_.commit();
    if (!failure) return;
    for (const QString& path : made) {
        QFile::remove(path);
        folder_.rmdir(QFileInfo(path).path());
    }
    throw ExportStopped(failure);
}

}  // namespace covey
