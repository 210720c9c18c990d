#include "app/export/file_sink.h"

#include <QBuffer>

#include "app/files/images/images.h"

namespace covey {

FileSink::FileSink(const QString& path, std::shared_ptr<AssetStore> assets, Progress progress)
    : folder_(QFileInfo(path).absoluteDir()),
      work_(folder_.path()),
      file_(path),
      assets_(std::move(assets)),
      progress_(std::move(progress)) {
    if (file_.descriptor() < 0) throw ExportStopped(file_.commit());
    if (work_.failure()) throw ExportStopped(work_.failure());
    stash_.setFileName(work_.pathOf("stash"));
}

void FileSink::write(std::string_view bytes) {
    if (!diverted_.isOpen()) {
        if (!file_.write(bytes)) throw ExportStopped(file_.commit());
    } else if (diverted_.write(QByteArray::fromRawData(bytes.data(), qsizetype(bytes.size()))) != std::ssize(bytes)) {
        throw ExportStopped(lastWriteFailure());
    }
}

void FileSink::divertTo(const QString& name) {
    diverted_.setFileName(work_.pathOf(name));
    if (!diverted_.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) throw ExportStopped(lastWriteFailure());
}

QString FileSink::endDiversion() {
    diverted_.close();
    return diverted_.fileName();
}

void FileSink::writeCompanion(const QString& path, std::string_view bytes) {
    WholeFile& file = companions_.try_emplace(path, path).first->second;
    if (file.write(bytes)) return;
    std::optional<Problem> failure = file.commit();
    if (failure) failure->where = QFileInfo(path).fileName().toStdString();
    throw ExportStopped(failure);
}

std::string FileSink::writeBeside(const std::string& name, std::string_view bytes) {
    const std::string digest = digestOf(bytes);
    const std::size_t dot = name.rfind('.');
    std::string free = name;
    for (int number = 2;; ++number) {
        const QString place = folder_.filePath(QString::fromStdString(free));
        if (!isOccupied(place)) return beside_.insert_or_assign(free, bytes).first->first;
        if (digestOfFile(place) == digest) return free;
        free = name.substr(0, dot) + '-' + std::to_string(number) + name.substr(dot);
    }
}

std::uint64_t FileSink::stash(std::string_view bytes) {
    if (!stash_.isOpen() && !stash_.open(QIODevice::ReadWrite)) throw ExportStopped(lastWriteFailure());
    const qint64 end = stash_.size();
    if (!stash_.seek(end) || stash_.write(bytes.data(), qint64(bytes.size())) != std::ssize(bytes) || !stash_.flush())
        throw ExportStopped(lastWriteFailure());
    return std::uint64_t(end);
}

void FileSink::fetch(std::uint64_t place, std::span<char> bytes) {
    if (!stash_.seek(qint64(place)) || stash_.read(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        throw ExportStopped(lastWriteFailure());
}

std::shared_ptr<const std::string> FileSink::pngOf(const std::string& image) {
    const Result<QImage> picture = spriteImage(*assets_, image);
    QBuffer png;
    return picture && picture->save(&png, "PNG") ? std::make_shared<const std::string>(png.data().toStdString())
                                                 : nullptr;
}

std::shared_ptr<const std::string> FileSink::pngOfTexture(const std::shared_ptr<const std::string>& bytes) {
    const auto [known, isNew] = pngs_.try_emplace(bytes);
    if (!isNew) return known->second;
    const auto picture = textureImage(*assets_, bytes);
    if (QBuffer png; *picture && (*picture)->save(&png, "PNG"))
        known->second = std::make_shared<const std::string>(png.data().toStdString());
    return known->second;
}

void FileSink::report(double shareDone) {
    if (!goesOn(progress_, shareDone)) throw ExportStopped();
}

void FileSink::commit() {
    QStringList made;
    std::optional<Problem> failure;
    for (const auto& [name, bytes] : beside_) {
        const QFileInfo place(folder_.filePath(QString::fromStdString(name)));
        // Another piece of a split bake may have written it since.
        if (failure || place.isFile()) continue;
        folder_.mkpath(place.path());
        made.append(place.filePath());
        WholeFile file(place.filePath());
        file.write(bytes);
        failure = file.commit();
        if (failure) failure->where = name;
    }
    if (!failure) failure = file_.commit();
    for (auto& [path, file] : companions_)
        if (!failure) failure = file.commit();
    if (!failure) return;
    for (const QString& path : made) {
        QFile::remove(path);
        folder_.rmdir(QFileInfo(path).path());
    }
    throw ExportStopped(failure);
}

}  // namespace covey
