#include "app/convert/convert.h"

#include <iostream>

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>
#include <QFile>
#include <QFileInfo>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <sys/resource.h>
#endif

#include "app/convert/assimp_scene.h"
#include "app/files/exit_status.h"
#include "app/files/models/conversion.h"
#include "core/assets/file_kinds.h"

namespace covey {
namespace {

/// Assimp takes some tens of times a file's size. The rest is for the program itself, and for textures.
void limitThisProcess(qint64 fileBytes) {
    const auto bytes = std::size_t(std::min((qint64{1} << 30U) + 48 * fileBytes, qint64{6} << 30U));
#ifdef Q_OS_WIN
    _setmode(_fileno(stdout), _O_BINARY);
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.ProcessMemoryLimit = bytes;
    const HANDLE job = CreateJobObjectW(nullptr, nullptr);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
#else
    const auto lower = [](auto resource, rlim_t most) {
        rlimit limit{};
        if (getrlimit(resource, &limit) != 0 || limit.rlim_cur <= most) return;
        limit.rlim_cur = most;
        setrlimit(resource, &limit);
    };
    lower(RLIMIT_AS, bytes);
    lower(RLIMIT_CORE, 0);
    // It ends even if the program that waits for it has.
    lower(RLIMIT_CPU, rlim_t(conversionSeconds(fileBytes)) + 1);
#endif
}

/// Assimp leaves out an object of an FBX file that it fails to read, and tells only its log.
class SkippedObjects : public Assimp::LogStream {
public:
    SkippedObjects() {
        Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)->attachStream(this, Assimp::Logger::Err);
    }
    ~SkippedObjects() override { Assimp::DefaultLogger::get()->detachStream(this); }
    SkippedObjects(const SkippedObjects&) = delete;
    SkippedObjects& operator=(const SkippedObjects&) = delete;

    void write(const char* message) override {
        const std::string_view text(message);
        for (const char* mark : {"bad_alloc", "FBX-Parser", "Compression"})
            if (const std::size_t at = text.find(mark); at != std::string_view::npos && firstCause.empty())
                firstCause = text.substr(at, text.find('\n', at) - at);
    }

    std::string firstCause;
};

void screenVertices(const aiScene& scene) {
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes))
        for (const aiVector3D& place : std::span(mesh->mVertices, mesh->mNumVertices))
            if (!std::isfinite(place.x + place.y + place.z))
                throw ConversionFault("it is damaged: a vertex is not at a finite place");
}

const aiScene& readWithAssimp(Assimp::Importer& importer, const std::string& path, bool keepsPivots) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, keepsPivots);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    SkippedObjects skipped;  // NOLINT(misc-const-correctness): Assimp writes to it.
    const aiScene* scene = importer.ReadFile(path, 0);
    // Joining would take a NaN for the same as any other vertex.
    if (scene) screenVertices(*scene);
    if (scene) scene = importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_JoinIdenticalVertices);
    if (scene && scene->mRootNode && skipped.firstCause.empty()) return *scene;
    const std::string cause = skipped.firstCause.empty() ? importer.GetErrorString() : skipped.firstCause;
    if (cause.find("bad_alloc") != std::string::npos) throw std::bad_alloc();
    throw ConversionFault(
        fmt::format("it is damaged, or of a kind that cannot be read ({:.200}); export it again", cause));
}

GlbFile converted(const std::string& path, ConversionNotes& notes) {
    const bool isFbx = modelFormatOf(path) == ModelFormat::Fbx;
    Assimp::Importer importer;
    importer.SetIOHandler(sourceFilesOf(path, notes).release());
    const aiScene* scene = &readWithAssimp(importer, path, false);
    // Assimp gets a skeleton right only with its pivots folded in, and a part that turns about one only with them kept.
    const bool hasBones = std::ranges::any_of(std::span(scene->mMeshes, scene->mNumMeshes), &aiMesh::HasBones);
    if (isFbx && scene->HasAnimations() && !hasBones) scene = &readWithAssimp(importer, path, true);
    return glbOfScene(*scene, path, notes);
}

}  // namespace

int convertInThisProcess(const std::string& path, const std::string& origin) {
    limitThisProcess(QFileInfo(QString::fromStdString(path)).size());
    const auto report = [](std::string_view kind, const std::string& text) {
        std::cerr << '\n' << kind << QByteArray::fromStdString(text).toPercentEncoding(" ").toStdString() << '\n';
    };
    try {
        ConversionNotes notes;
        GlbFile file = converted(path, notes);
        file.json().edit("asset") = conversionAsset(origin);
        for (const std::string& warning : notes.warnings) report(ConversionReport::warning, warning);
        for (const std::string& used : notes.usedFiles) report(ConversionReport::usedFile, used);
        file.writeTo([](std::string_view bytes) { std::cout << bytes; });
        return exitDone;
    } catch (const ConversionFault& fault) {
        report(ConversionReport::error, fault.what());
    } catch (const std::bad_alloc&) {
        report(ConversionReport::error,
               "it asks for more memory than a file of its size may have; it is damaged, or too large");
    }
    return exitFailed;
}

}  // namespace covey
