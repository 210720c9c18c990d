#include "app/files/models/model_source.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QProcess>
#include <QRegularExpression>

#include "app/files/memory_guard.h"
#include "app/files/models/conversion.h"
#include "app/files/whole_file.h"
#include "core/assets/clip_roles.h"
#include "core/assets/file_kinds.h"
#include "core/assets/model.h"
#include "core/io/import/models/agent_import.h"
#include "core/io/import/models/model_import.h"
#include "core/scene/resolve/resolve.h"
#include "core/scene/scene_json.h"

namespace covey {
namespace {

/// The disk, but for one file that is not there yet.
class PendingFileReader : public AssetReader {
public:
    PendingFileReader(std::string path, std::shared_ptr<const std::string> bytes)
        : path_(std::move(path)), bytes_(std::move(bytes)) {}

    std::optional<FileStamp> stampOf(const std::string& path) override {
        return path == path_ ? FileStamp{0, bytes_->size()} : AssetReader::stampOf(path);
    }
    Result<std::string> read(const std::string& path, std::uintmax_t mostBytes) override {
        if (path != path_) return AssetReader::read(path, mostBytes);
        if (bytes_->size() > mostBytes)
            return Problem{"", "as a .glb it is past the limit of " + std::to_string(mostBytes >> 20U) + " MiB"};
        return *bytes_;
    }

private:
    std::string path_;
    std::shared_ptr<const std::string> bytes_;
};

std::string originOfConversion(const QString& file, const QString& converted) {
    return QFileInfo(converted).dir().relativeFilePath(realPathOf(file)).toStdString();
}

bool mayHoldConversion(const QString& path, const QString& file) {
    return !isOccupied(path) ||
           (!QFileInfo(path).isSymLink() && isUntouchedConversion(path, originOfConversion(file, path)));
}

/// That of an earlier conversion, or else the first that is free of "tree.glb", "tree-2.glb" and so on.
QString pathForConversion(const QString& file, const QDir& folder) {
    const QString stem = QFileInfo(file).completeBaseName();
    const QRegularExpression numbered(
        QRegularExpression::anchoredPattern(QRegularExpression::escape(stem) + R"((-\d+)?\.glb)"));
    for (const QString& name : folder.entryList(QDir::Files).filter(numbered))
        if (mayHoldConversion(folder.filePath(name), file)) return folder.filePath(name);
    QString path = folder.filePath(stem + ".glb");
    for (int number = 2; isOccupied(path); ++number)
        path = folder.filePath(stem + '-' + QString::number(number) + ".glb");
    return path;
}

QStringList reportedAs(std::string_view kind, const QByteArray& report) {
    QStringList texts;
    for (const QByteArray& line : report.split('\n'))
        if (line.startsWith(QByteArrayView(kind)))
            texts << QString::fromUtf8(QByteArray::fromPercentEncoding(line.mid(std::ssize(kind)).trimmed()));
    return texts;
}

/// Returns the report.
Result<QByteArray> runConverter(const QString& command, const QString& file, const std::string& origin,
                                const std::function<bool()>& isCanceled, std::string& bytes) {
    const QFileInfo info(file);
    if (!info.isFile()) return noSuchFile(file.toStdString());
    if (info.size() > mostConvertedBytes)
        return Problem{"", "an FBX or OBJ file can be at most " + std::to_string(mostConvertedBytes >> 20U) +
                               " MiB, and this is larger"};
    QProcess process;
    process.start(command, {"convert", file, "--origin=" + QString::fromStdString(origin)}, QIODevice::ReadOnly);
    if (!process.waitForStarted())
        return Problem{"",
                       "it takes the program \"" + command.toStdString() + "\" to convert it, which cannot be started"};
    const int seconds = conversionSeconds(info.size());
    const QDeadlineTimer deadline(qint64{1000} * seconds);
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(50)) {
        if (!deadline.hasExpired() && !(isCanceled && isCanceled())) continue;
        process.kill();
        process.waitForFinished();
        return Problem{"", "it could not be read in " + std::to_string(seconds) + " s; it is damaged, or too large"};
    }
    QByteArray report = process.readAllStandardError();
    if (const QStringList errors = reportedAs(ConversionReport::error, report); !errors.isEmpty())
        return Problem{"", errors.front().toStdString()};
    bytes = process.readAllStandardOutput().toStdString();
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0 || !sealConversion(bytes))
        return Problem{"", "it is damaged, or too large for the memory; export it again, as glTF if you can"};
    return report;
}

}  // namespace

bool ModelSource::needsConversion(const QString& file) {
    return modelFormatOf(file.toStdString()).value_or(ModelFormat::Gltf) != ModelFormat::Gltf;
}

Result<ModelSource> ModelSource::open(const QString& file, const QString& folder, const QString& command,
                                      const std::function<bool()>& isCanceled) {
    return unlessMemoryRunsOut([&]() -> Result<ModelSource> {
        ModelSource source;
        source.file_ = source.path_ = QFileInfo(file).absoluteFilePath();
        source.assets_ = std::make_shared<AssetStore>();
        if (needsConversion(file)) {
            source.path_ = pathForConversion(source.file_, realPathOf(folder));
            std::string bytes;
            const Result<QByteArray> report =
                runConverter(command, source.file_, originOfConversion(source.file_, source.path_), isCanceled, bytes);
            if (!report) return report.problems();
            for (const QString& warning : reportedAs(ConversionReport::warning, *report))
                source.warnings_.push_back({"", warning.toStdString(), Severity::Warning});
            source.sidecars_ = reportedAs(ConversionReport::usedFile, *report);
            source.converted_ = std::make_shared<const std::string>(std::move(bytes));
            source.assets_ = std::make_shared<AssetStore>(
                std::make_shared<PendingFileReader>(source.path_.toStdString(), source.converted_));
        }
        const Loaded<Model> model = modelFile(*source.assets_, source.path_.toStdString());
        if (!model) return model.problems();
        return source;
    });
}

Problems ModelSource::withOwnWarnings(const Problems& others) const {
    Problems all = warnings_;
    all.insert(all.end(), others.begin(), others.end());
    return all;
}

Result<Scene> ModelSource::scene(Use use) const {
    return unlessMemoryRunsOut([&]() -> Result<Scene> {
        const std::string name = QFileInfo(file_).completeBaseName().toStdString();
        std::string id = QString::fromStdString(name).toLower().remove(QRegularExpression("[^a-z0-9_-]")).toStdString();
        if (id.empty() || id == "settings") id = "model";
        Result<Scene> scene = use == Use::Agents
                                  ? importAgents(*assets_, path_.toStdString(), id, name)
                                  : importScenery(*assets_, path_.toStdString(), id, name, use == Use::SolidScenery);
        if (!scene) return scene;
        const Result<LoadedScene> canonical = loadScene(writeScene(*scene));
        return canonical ? Result(canonical->scene, withOwnWarnings(scene.problems())) : canonical.problems();
    });
}

Result<Value> ModelSource::appearanceFor(const Agent& agent) const {
    const Result<Value> look =
        appearanceOfModel(*assets_, path_.toStdString(), QFileInfo(file_).completeBaseName().toStdString(), agent);
    return look ? Result(*look, withOwnWarnings(look.problems())) : look;
}

UsedFiles ModelSource::usedFiles() const {
    UsedFiles used;
    used.add(file_, "the file that is being imported");
    used.add(path_, "the .glb that the model is converted to");
    for (const QString& sidecar : sidecars_) used.add(sidecar, "a file that the model uses");
    for (const std::string& sidecar : sidecarsOf(*assets_, path_.toStdString()))
        used.add(QString::fromStdString(sidecar), "a file that the model uses");
    return used;
}

bool ModelSource::isCreature() const {
    std::vector<std::string> names;
    if (const Loaded<Model> model = modelFile(*assets_, path_.toStdString()))
        std::ranges::transform((*model)->clips, std::back_inserter(names), &Model::Clip::name);
    const ClipRoles roles = ClipRoles::of(names);
    return roles.walk || roles.run || roles.fly || roles.swim;
}

bool ModelSource::isOutOfDate() const { return converted_ && digestOfFile(path_) != digestOf(*converted_); }

std::optional<Problem> ModelSource::commit() const {
    if (!isOutOfDate()) return std::nullopt;
    const std::string name = QFileInfo(path_).fileName().toStdString();
    // The user may have been asked something in the meantime.
    if (!mayHoldConversion(path_, file_))
        return Problem{name, "another file has taken this name; import the model again"};
    WholeFile file(path_);
    file.write(*converted_);
    std::optional<Problem> failure = file.commit();
    if (failure) failure->where = name;
    return failure;
}

QString commandBeside(const QString& program) {
    return QFileInfo(program).dir().filePath(QSysInfo::kernelType() == "winnt" ? "covey.exe" : "covey");
}

}  // namespace covey
