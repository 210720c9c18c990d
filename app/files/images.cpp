#include "app/files/images.h"

#include <QBuffer>
#include <QCache>
#include <QDateTime>
#include <QFileInfo>
#include <mutex>
#include <set>
#include "app/files/image_codec.h"
#include "app/files/model_files.h"
#include "app/files/whole_file.h"
#include "core/assets/sprites.h"
#include "core/audio/sound_files.h"
#include "core/base/memo.h"
#include "core/scene/resolved_scene.h"
#include "core/scene/template_problems.h"
#include "core/schema/problem_limit.h"
#include "core/schema/sprite_names.h"

namespace covey {
namespace {

QImage imageOf(const SpriteMask& mask) {
    QImage image(SpriteMask::side, SpriteMask::side, QImage::Format_RGBA8888_Premultiplied);
    for (std::size_t at = 0; at < mask.opacity.size(); ++at) std::fill_n(image.bits() + 4 * at, 4, mask.opacity[at]);
    return image;
}

Result<QImage> readSprite(const std::string& sprite) {
    if (isBuiltInSprite(sprite) || sprite == glowSprite) return imageOf(builtInSprite(sprite));
    if (isDataUrl(sprite))
        return decodeImage(QByteArray::fromBase64(QByteArray::fromStdString(sprite.substr(sprite.find(',') + 1))),
                           largestSprite);
    if (!QFileInfo(QString::fromStdString(sprite)).isFile()) return noSuchFile(sprite);
    const Result<std::string> bytes = readWholeFile(QString::fromStdString(sprite), "an image");
    return bytes ? decodeImage(QByteArray::fromStdString(*bytes), largestSprite) : bytes.problems();
}

}  // namespace

std::shared_ptr<const Result<QImage>> textureImage(const std::shared_ptr<const std::string>& bytes) {
    static Memo<std::shared_ptr<const std::string>, Result<QImage>> textures(64);
    return textures.get(bytes, [&] {
        return std::make_shared<const Result<QImage>>(decodeImage(QByteArray::fromStdString(*bytes), 2048));
    });
}

Result<QImage> spriteImage(const std::string& sprite) {
    static std::mutex mutex;
    static QCache<QString, Result<QImage>> cache(qsizetype{128} << 20U);
    QString key = QString::fromStdString(sprite);
    if (const QFileInfo file(key); !isDataUrl(sprite) && file.isAbsolute())
        key += QString(" %1 %2").arg(file.lastModified().toMSecsSinceEpoch()).arg(file.size());
    const std::lock_guard lock(mutex);
    if (const Result<QImage>* known = cache.object(key)) return *known;
    Result<QImage> image = readSprite(sprite);
    cache.insert(key, new Result<QImage>(image), 2 * key.size() + (image ? image->sizeInBytes() : 0));
    return image;
}

QString dataUrlOf(const QImage& image) {
    QBuffer png;
    image.save(&png, "PNG");
    return "data:image/png;base64," + png.data().toBase64();
}

Problems missingAssets(const Scene& written, const ResolvedScene& scene) {
    Problems warnings = missingSounds(scene);
    for (const Problem& missing : missingModels(scene)) warnings.push_back(missing);
    std::set<std::string> checked;
    for (const ResolvedEntity& entity : scene.entities) {
        const auto check = [&](const char* field, const std::string& name, const std::string& standIn) {
            const std::string where = std::string(entity.sourceId()) + field;
            if (name.empty() || isBuiltInSprite(name) || !checked.insert(where).second) return;
            if (const Result<QImage> image = spriteImage(name); !image)
                warnings.push_back({where,
                                    standIn + " stands in for " +
                                        (isDataUrl(name) ? "the embedded image" : '"' + name + '"') + ": " +
                                        image.problems().front().message + "; choose the image again",
                                    Severity::Warning});
        };
        if (const std::optional<Emitter>& emitter = entity->emitter)
            check(".emitter.sprite", emitter->sprite, "the dot");
        if (const std::optional<Cloth>& cloth = entity->cloth) check(".cloth.image", cloth->image, "its color");
    }
    return abridged(movedToTemplates(std::move(warnings), written), false);
}

}  // namespace covey
