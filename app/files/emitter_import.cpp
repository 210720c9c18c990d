#include "app/files/emitter_import.h"

#include <QDir>

#include "app/files/images/image_codec.h"
#include "app/files/images/images.h"
#include "app/files/memory_guard.h"
#include "app/files/models/model_files.h"
#include "app/files/whole_file.h"
#include "core/assets/asset_store.h"
#include "core/io/import/emitters/emitter_file.h"
#include "core/present/presenter.h"
#include "core/present/view/extent.h"
#include "core/present/view/orbit.h"
#include "core/scene/resolve/resolve.h"
#include "core/scene/scene_json.h"
#include "core/sim/frame.h"

namespace covey {
namespace {

Result<FoundTexture> textureBeside(const QDir& folder, const std::string& name) {
    // Only the folder itself is searched: a file from elsewhere has no say in what else is read.
    const QString stem = QString::fromStdString(name).replace('\\', '/').section('/', -1);
    for (const QString& file : {stem, stem + ".png"}) {
        if (!file.contains('.') || !QFileInfo(folder.filePath(file)).isFile()) continue;
        const std::string path = folder.absoluteFilePath(file).toStdString();
        AssetStore assets;
        const Result<QImage> image = spriteImage(assets, path);
        if (!image) return image.problems();
        return FoundTexture{path, {image->width(), image->height()}};
    }
    if (name.empty()) return Problem{"", "the file names none"};
    return Problem{"", "it is missing from the file's folder" + pathCaseHint(folder.filePath(stem).toStdString())};
}

Result<FoundTexture> embeddedTexture(std::string_view bytes) {
    const Result<QImage> image = decodeImage(QByteArray(bytes.data(), qsizetype(bytes.size())), largestSprite);
    if (!image) return image.problems();
    return FoundTexture{dataUrlOf(*image).toStdString(), {image->width(), image->height()}};
}

bool needsLightBackground(const Emitter& emitter) {
    if (emitter.blend == ParticleBlend::Additive || emitter.blend == ParticleBlend::Screen) return false;
    const Color color = emitter.colorOverLife.at(0);
    return emitter.blend != ParticleBlend::Alpha || std::max({color.r, color.g, color.b}) < 0.3F;
}

}  // namespace

Result<Scene> importEmitterFile(const QString& path) {
    if (const std::optional<Problem> refusal = refusalOfForeignModel(path)) return *refusal;
    const Result<std::string> bytes = readWholeFile(path, "an emitter file", maxEmitterFileBytes);
    if (!bytes) return bytes.problems();
    const QFileInfo file(path);
    const QDir folder(file.absoluteDir().canonicalPath());
    const Result<Value> components = unlessMemoryRunsOut([&] {
        return importEmitter(*bytes,
                             {[&](const std::string& name) { return textureBeside(folder, name); }, embeddedTexture});
    });
    if (!components) return components.problems();
    Scene scene;
    scene.entities.emplace_back(
        Value::Object{{"id", "emitter"}, {"name", file.completeBaseName().toStdString()}, {"components", *components}});
    return {canonicalScene(scene), components.problems()};
}

Result<Scene> importEmitterAsScene(const QString& path) {
    Result<Scene> scene = importEmitterFile(path);
    if (!scene) return scene;
    const auto resolved = resolve(*scene);
    if (!resolved) return resolved.problems();
    const char* back =
        needsLightBackground((*resolved)->entities.front()->emitter.value_or(Emitter{})) ? "#b4b8c0" : "#000000";
    scene->settings =
        Value::Object{{"skyColor", back}, {"horizonColor", back}, {"ground", false}, {"groundColor", back}};
    const World world(*resolved, std::make_shared<AssetStore>());
    Orbit orbit{.yaw = 0, .pitch = 0};
    orbit.frame(sceneExtent(Presenter().present(Frame(world))), {16, 9});
    const Vec3 eye = glm::round(glm::clamp(orbit.view({16, 9}).eye.origin, -1e6F, 1e6F) * 10.F) / 10.F + 0.F;
    const Value transform = Value::Object{{"position", Value::Array{eye.x, eye.y, eye.z}}};
    scene->entities.emplace_back(Value::Object{
        {"id", "camera"}, {"components", Value::Object{{"transform", transform}, {"camera", Value::Object{}}}}});
    return scene;
}

}  // namespace covey
