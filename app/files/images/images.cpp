#include "app/files/images/images.h"

#include <set>

#include <QBuffer>

#include "app/files/images/image_codec.h"
#include "app/files/images/panorama.h"
#include "app/files/models/model_files.h"
#include "app/files/whole_file.h"
#include "core/assets/sprites.h"
#include "core/audio/sound_files.h"
#include "core/scene/loading.h"
#include "core/scene/resolve/resolved_scene.h"
#include "core/scene/resolve/template_problems.h"
#include "core/schema/fields/sprite_names.h"
#include "core/schema/problem_limit.h"

namespace covey {
namespace {

QImage imageOf(const SpriteMask& mask) {
    QImage image(SpriteMask::side, SpriteMask::side, QImage::Format_RGBA8888_Premultiplied);
    for (std::size_t at = 0; at < mask.opacity.size(); ++at) std::fill_n(image.bits() + 4 * at, 4, mask.opacity[at]);
    return image;
}

/// For a built-in sprite, or an embedded one.
Result<QImage> decodeSprite(const std::string& sprite) {
    if (!isDataUrl(sprite)) return imageOf(builtInSprite(sprite));
    return decodeImage(QByteArray::fromBase64(QByteArray::fromStdString(sprite.substr(sprite.find(',') + 1))),
                       largestSprite);
}

Loaded<QImage> readSprite(const std::string& path, AssetReader& reader) {
    const Result<std::string> bytes = reader.read(path, maxFileBytes);
    const Result<QImage> image =
        bytes ? decodeImage(QByteArray::fromStdString(*bytes), largestSprite) : bytes.problems();
    return image ? Loaded<QImage>(std::make_shared<const QImage>(*image)) : image.problems();
}

/// How many images are kept while nothing uses them.
constexpr std::size_t spareImages = 64;

/// It shares the texels. Those of a QImage with four bytes to each have no gaps.
Image sharedImage(const Result<QImage>& decoded) {
    if (!decoded) return {};
    const auto owner = std::make_shared<const QImage>(*decoded);
    return {{owner->width(), owner->height()}, Image::Format::Bytes, {owner, owner->constBits()}};
}

class QtImageDecoder : public ImageDecoder {
public:
    Image sprite(AssetStore& assets, const std::string& name) const override {
        return sharedImage(spriteImage(assets, name));
    }
    Image texture(AssetStore& assets, const std::shared_ptr<const std::string>& file) const override {
        return sharedImage(*textureImage(assets, file));
    }
    std::shared_ptr<const Panorama> panorama(AssetStore& assets, const std::string& path) const override {
        const Loaded<Panorama> loaded = panoramaFile(assets, path);
        return loaded ? *loaded : nullptr;
    }
};

}  // namespace

const ImageDecoder& qtImageDecoder() {
    static const QtImageDecoder decoder;
    return decoder;
}

std::shared_ptr<const Result<QImage>> textureImage(AssetStore& assets,
                                                   const std::shared_ptr<const std::string>& bytes) {
    return assets.derived<Result<QImage>>(bytes, spareImages, [&] {
        return std::make_shared<const Result<QImage>>(
            decodeImage(QByteArray::fromStdString(*bytes), largestTexture, QImage::Format_RGBA8888));
    });
}

Result<QImage> spriteImage(AssetStore& assets, const std::string& sprite) {
    if (isBuiltInSprite(sprite) || sprite == glowSprite || isDataUrl(sprite))
        return *assets.derived<Result<QImage>>(
            sprite, spareImages, [&] { return std::make_shared<const Result<QImage>>(decodeSprite(sprite)); });
    const Loaded<QImage> image = assets.file<QImage>(sprite, readSprite);
    return image ? Result(**image) : image.problems();
}

QString dataUrlOf(const QImage& image) {
    QBuffer png;
    image.save(&png, "PNG");
    return "data:image/png;base64," + png.data().toBase64();
}

Problems missingAssets(const Scene& written, const ResolvedScene& scene, AssetStore& assets) {
    Problems warnings = missingSounds(scene, assets);
    for (const Problems& more :
         {missingModels(scene, assets), cacheFaults(scene, assets), adviceOnCaches(scene, assets)})
        warnings.insert(warnings.end(), more.begin(), more.end());
    if (const std::string& path = scene.settings.environment; !path.empty())
        if (const Loaded<Panorama> panorama = panoramaFile(assets, path); !panorama)
            warnings.push_back({"settings.environment",
                                "the sky stands in for \"" + path + "\": " + panorama.problems().front().message,
                                Severity::Warning});
    std::set<std::string> checked;
    for (const ResolvedEntity& entity : scene.entities) {
        const auto check = [&](const char* field, const std::string& name, const std::string& standIn) {
            const std::string where = std::string(entity.sourceId()) + field;
            if (name.empty() || isBuiltInSprite(name) || !checked.insert(where).second) return;
            if (const Result<QImage> image = spriteImage(assets, name); !image)
                warnings.push_back({where,
                                    standIn + " stands in for " +
                                        (isDataUrl(name) ? "the embedded image" : '"' + name + '"') + ": " +
                                        image.problems().front().message + "; choose the image again",
                                    Severity::Warning});
        };
        if (const std::optional<Emitter>& emitter = entity->emitter)
            check(".emitter.sprite", emitter->sprite, "the dot");
        if (const std::optional<Cloth>& cloth = entity->cloth) check(".cloth.image", cloth->image, "its color");
        if (const std::optional<Camera>& camera = entity->camera)
            check(".camera.background", camera->background, "the sky");
    }
    return abridged(movedToTemplates(std::move(warnings), written), false);
}

}  // namespace covey
