#include "app/convert/source_files.h"

#include <algorithm>

#include <assimp/MemoryIOWrapper.h>
#include <fmt/format.h>
#include <QDir>
#include <QStringDecoder>
#include <QtEndian>

#include "app/files/models/conversion.h"
#include "app/files/whole_file.h"
#include "core/assets/file_kinds.h"
#include "core/assets/model.h"

namespace covey {
namespace {

[[noreturn]] void refuseAsTruncated() { throw ConversionFault("the file is truncated; export or download it again"); }

/// Each record at the top of the file says where it ends, and one of zeros ends them all.
void screenBinaryFbx(std::string_view bytes) {
    constexpr std::size_t header = 27;
    if (bytes.size() < header) refuseAsTruncated();
    const auto version = qFromLittleEndian<quint32>(&bytes[header - 4]);
    if (version < 7100)
        throw ConversionFault("it is an FBX file from before 2011; export it again as a newer one, or as glTF");
    const std::size_t width = version >= 7500 ? 8 : 4;
    for (std::uint64_t at = header;;) {
        if (at > bytes.size() || bytes.size() - at < 3 * width + 1) refuseAsTruncated();
        const std::uint64_t end =
            width == 8 ? qFromLittleEndian<quint64>(&bytes[at]) : qFromLittleEndian<quint32>(&bytes[at]);
        if (end == 0) return;
        if (end <= at) throw ConversionFault("it is damaged: a record ends before it begins; export it again");
        at = end;
    }
}

/// What ties its objects together comes after them.
void screenTextFbx(std::string_view text) {
    if (text.find("FBXHeaderExtension") == std::string_view::npos) throw ConversionFault("it is not an FBX file");
    const std::size_t links = text.rfind("Connections:");
    if (links == std::string_view::npos) refuseAsTruncated();
    const std::string_view rest = text.substr(links);
    if (std::ranges::count(rest, '{') > std::ranges::count(rest, '}')) refuseAsTruncated();
}

/// The format has no end mark, so this sees only a cut within a line, or before the faces.
void screenObj(std::string_view text) {
    if (text.find('\0') != std::string_view::npos)
        throw ConversionFault("it is not a Wavefront OBJ file, which is text");
    if (text.find("\nf ") == std::string_view::npos)
        throw ConversionFault("it has no faces: the file is truncated, or holds only points or curves");
    // A face has two corners more than it has triangles.
    std::size_t triangles = 0;
    for (std::size_t at = text.find("\nf "); at != std::string_view::npos; at = text.find("\nf ", at + 1)) {
        const std::string_view face = text.substr(at + 1, text.find('\n', at + 1) - at - 1);
        std::size_t corners = 0;
        for (std::size_t next = 1; next < face.size(); ++next)
            corners += face[next - 1] == ' ' && face[next] != ' ' ? 1 : 0;
        triangles += std::max<std::size_t>(corners, 2) - 2;
    }
    if (triangles > mostModelTriangles)
        throw ConversionFault(fmt::format("it is past the limit of {} triangles", mostModelTriangles));
    const std::string_view line = text.substr(text.rfind('\n') + 1);
    const QList<QByteArray> words = QByteArrayView(line).toByteArray().simplified().split(' ');
    // Vertices that no face follows are of no use, so the faces are missing.
    if (words.front() == "v" || words.front() == "vt" || words.front() == "vn") refuseAsTruncated();
    if (words.front() == "f" &&
        (words.size() < 4 || words.back().endsWith('/') || words.back().count('/') != words[1].count('/')))
        refuseAsTruncated();
}

/// Assimp misreads a byte order mark, UTF-16, and a line that begins with a blank or a keyword that ends in a tab.
std::string plainText(std::string bytes) {
    if (const auto encoding = QStringDecoder::encodingForData(bytes))
        bytes = QString(QStringDecoder(*encoding).decode(bytes)).toStdString();
    std::size_t kept = 0;
    for (const char letter : bytes) {
        const char plain = letter == '\r' ? '\n' : letter;
        const bool isBlank = plain == ' ' || plain == '\t';
        if ((isBlank || plain == '\n') && (kept == 0 || bytes[kept - 1] == '\n')) continue;
        if (plain == '\n')
            while (bytes[kept - 1] == ' ') --kept;
        bytes[kept++] = isBlank ? ' ' : plain;
    }
    bytes.resize(kept);
    return bytes;
}

class SourceFiles : public Assimp::IOSystem {
public:
    SourceFiles(std::string model, ConversionNotes& notes) : model_(std::move(model)), notes_(&notes) {
        Result<std::string> bytes =
            readWholeFile(QString::fromStdString(model_), "an FBX or OBJ file", mostConvertedBytes);
        if (!bytes) throw ConversionFault(bytes.problems().front().message);
        if (bytes->empty()) throw ConversionFault("the file is empty");
        const bool isFbx = modelFormatOf(model_) == ModelFormat::Fbx;
        if (isFbx && bytes->starts_with("Kaydara FBX")) {
            screenBinaryFbx(*bytes);
        } else if (bytes->starts_with("glTF") || bytes->starts_with("Kaydara FBX")) {
            throw ConversionFault(fmt::format("its name does not fit what it is; rename it to end in {}",
                                              bytes->starts_with("glTF") ? ".glb" : ".fbx"));
        } else if (const std::optional<std::string> advice = adviceOnForeignModel("", *bytes)) {
            throw ConversionFault(*advice);
        } else {
            *bytes = plainText(std::move(*bytes));
            isFbx ? screenTextFbx(*bytes) : screenObj(*bytes);
        }
        files_[model_] = std::move(*bytes) + '\n';
    }

    bool Exists(const char* path) const override { return path == model_ || !find(path).isEmpty(); }
    char getOsSeparator() const override { return '/'; }

    Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
        if (!files_.contains(path)) {
            const QString found = find(path);
            const Result<std::string> bytes = readWholeFile(found, "a list of materials", 16 << 20);
            // After a miss, Assimp tries other spellings, and then the model's own name.
            const QFileInfo asked(path);
            const std::string warning =
                fmt::format("its materials are left out: \"{}\" is missing", asked.fileName().toStdString());
            const bool isRetry =
                !lastMiss_.empty() &&
                (warning == lastMiss_ ||
                 asked.completeBaseName() == QFileInfo(QString::fromStdString(model_)).completeBaseName());
            if (!bytes) {
                if (!isRetry) notes_->warnings.insert(lastMiss_ = warning);
                return nullptr;
            }
            if (isRetry) notes_->warnings.erase(lastMiss_);
            notes_->usedFiles.insert(found.toStdString());
            files_[path] = plainText(*bytes) + '\n';
        }
        const std::string& bytes = files_[path];
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    QString find(const char* path) const { return findBeside(QString::fromStdString(model_), path); }

    std::string model_;
    ConversionNotes* notes_;
    std::map<std::string, std::string> files_;
    std::string lastMiss_;  ///< The warning about the last file that was not found.
};

/// Empty if the folder has none.
QString entryIn(const QString& folder, const QString& name, QDir::Filter kind) {
    if (folder.isEmpty()) return {};
    for (const QString& entry : QDir(folder).entryList(kind))
        if (entry.compare(name, Qt::CaseInsensitive) == 0) return folder + '/' + entry;
    return {};
}

}  // namespace

std::unique_ptr<Assimp::IOSystem> sourceFilesOf(const std::string& model, ConversionNotes& notes) {
    return std::make_unique<SourceFiles>(model, notes);
}

QString findBeside(const QString& model, QString name) {
    const QFileInfo file(model);
    const QString home = file.absolutePath();
    name = name.replace('\\', '/').remove('"').trimmed();
    // A path on another computer of the network is not followed.
    if (!name.startsWith("//") && QFileInfo(QDir(home).filePath(name)).isFile())
        return QDir::cleanPath(QDir(home).filePath(name));
    const QStringList folders{home,
                              entryIn(home, name.section('/', -2, -2), QDir::Dirs),
                              entryIn(home, file.completeBaseName() + ".fbm", QDir::Dirs),
                              entryIn(home, "textures", QDir::Dirs),
                              entryIn(home, "texture", QDir::Dirs),
                              entryIn(home + "/..", "textures", QDir::Dirs)};
    for (const QString& folder : folders)
        if (const QString found = entryIn(folder, name.section('/', -1), QDir::Files); !found.isEmpty())
            return QDir::cleanPath(found);
    return {};
}

}  // namespace covey
