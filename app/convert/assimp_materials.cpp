#include "app/convert/assimp_materials.h"

#include <fmt/format.h>
#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>
#include <QStringDecoder>

#include "app/files/images/image_codec.h"
#include "app/files/whole_file.h"
#include "core/io/export/bake/surface.h"

namespace covey {
namespace {

/// `format` is a hint, for the formats that their bytes do not tell. Null if it cannot be read.
QImage pixelsOf(const std::string& bytes, const QByteArray& format = {}) {
    QBuffer buffer;
    buffer.setData(bytes.data(), int(bytes.size()));
    QImageReader reader(&buffer, format);
    if (std::max(reader.size().width(), reader.size().height()) > largestImage) return {};
    return reader.read();
}

std::shared_ptr<const std::string> pngOfPixels(const QImage& pixels) {
    QBuffer png;
    return pixels.save(&png, "PNG") ? std::make_shared<const std::string>(png.data().toStdString()) : nullptr;
}

/// Fills one channel of an RGBA image from the brightness of another, or from its alpha.
void fillChannel(QImage& image, int channel, const QImage& source, bool takesAlpha = false) {
    if (source.isNull()) return;
    const QImage gray = source.scaled(image.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                            .convertToFormat(takesAlpha ? QImage::Format_Alpha8 : QImage::Format_Grayscale8);
    for (int row = 0; row < image.height(); ++row) {
        uchar* to = image.scanLine(row);
        const uchar* from = gray.constScanLine(row);
        for (qsizetype column = 0; column < image.width(); ++column) to[4 * column + channel] = from[column];
    }
}

QImage whiteImage(QSize size) {
    QImage image(size.expandedTo({1, 1}), QImage::Format_RGBA8888);
    if (image.isNull()) throw std::bad_alloc();
    image.fill(Qt::white);
    return image;
}

std::optional<float> factorOf(const aiMaterial& source, const char* key, unsigned type, unsigned index) {
    float number = 0;
    return source.Get(key, type, index, number) == AI_SUCCESS && std::isfinite(number) ? std::optional(number)
                                                                                       : std::nullopt;
}

Vec3 colorOr(const aiMaterial& source, const char* key, unsigned type, unsigned index, Vec3 fallback) {
    aiColor3D color;
    if (source.Get(key, type, index, color) != AI_SUCCESS || !std::isfinite(color.r + color.g + color.b))
        return fallback;
    return glm::clamp(Vec3(color.r, color.g, color.b), 0.F, 1e6F);
}

}  // namespace

std::string textOfName(const aiString& name) {
    const QByteArray bytes(name.C_Str());
    QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    const QString text = decoder.decode(bytes);
    return (decoder.hasError() ? QString::fromLatin1(bytes) : text).toStdString();
}

AssimpMaterials::Image AssimpMaterials::imageNamed(const std::string& name) {
    const auto [known, isNew] = images_.try_emplace(name);
    Image& image = known->second;
    if (!isNew) return image;
    const QFileInfo named(QString::fromStdString(name).replace('\\', '/'));
    const auto leaveOut = [&](std::string_view why) {
        notes_->warnings.insert(fmt::format("the texture \"{:.200}\" {}", named.fileName().toStdString(), why));
        return nullptr;
    };
    std::string bytes;
    QString format = named.suffix();
    // The width of an embedded file is its size, and it has no height.
    if (const aiTexture* embedded = scene_->GetEmbeddedTexture(name.c_str()); embedded && embedded->mHeight == 0) {
        bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
    } else {
        // Packs often ship a PNG in place of the file that the model was painted with.
        QString found = findBeside(path_, named.filePath());
        if (found.isEmpty() || named.suffix().compare("psd", Qt::CaseInsensitive) == 0)
            found = findBeside(path_, named.path() + '/' + named.completeBaseName() + ".png");
        if (found.isEmpty()) return leaveOut("is missing; put it beside the model, and import that again");
        notes_->usedFiles.insert(found.toStdString());
        format = QFileInfo(found).suffix();
        if (Result<std::string> read = readWholeFile(found, "a texture")) bytes = std::move(*read);
    }
    image = imageTypeOf(bytes).empty() ? pngOfPixels(pixelsOf(bytes, format.toLower().toUtf8()))
                                       : std::make_shared<const std::string>(std::move(bytes));
    return image ? image : leaveOut("cannot be read; save it as a PNG or a JPEG");
}

Texture AssimpMaterials::textureOf(const aiMaterial& source, std::initializer_list<aiTextureType> types) {
    for (const aiTextureType type : types) {
        aiString name;
        unsigned uvSet = 0;
        std::array modes{aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
        if (source.GetTexture(type, 0, &name, nullptr, &uvSet, nullptr, nullptr, modes.data()) != AI_SUCCESS ||
            name.length == 0)
            continue;
        Texture texture{.image = imageNamed(textOfName(name)), .uvSet = uvSet == 1 ? 1U : 0U};
        for (const std::size_t axis : {0U, 1U})
            if (modes.at(axis) == aiTextureMapMode_Clamp) texture.wrap.at(axis) = Texture::Wrap::Clamp;
        // These files count a picture's rows from the bottom.
        if (aiUVTransform place; source.Get(AI_MATKEY_UVTRANSFORM(type, 0), place) == AI_SUCCESS &&
                                 std::isfinite(place.mScaling.Length() + place.mTranslation.Length()))
            texture.transform = {Vec2(place.mScaling.x, 0), Vec2(0, place.mScaling.y),
                                 Vec2(place.mTranslation.x, 1 - place.mScaling.y - place.mTranslation.y)};
        return texture;
    }
    return {};
}

void AssimpMaterials::addOpacity(const aiMaterial& source, Material& material) {
    // Many exporters write 0 for a surface that is opaque, and nobody means to export one that cannot be seen.
    const float opacity = factorOf(source, AI_MATKEY_OPACITY).value_or(1);
    if (opacity > 0 && opacity < 1) {
        material.color.a = opacity;
        material.alpha = Material::Alpha::Blend;
    }
    const Texture mask = textureOf(source, {aiTextureType_OPACITY});
    if (!mask) return;
    // It is for leaves, hair and feathers, which a mask draws in the right order.
    if (material.alpha == Material::Alpha::Opaque) material.alpha = Material::Alpha::Mask;
    Texture& color = material.textures[Material::BaseColor];
    if (mask.image == color.image) return;
    const QImage alpha = pixelsOf(*mask.image);
    QImage joined = color ? pixelsOf(*color.image).convertToFormat(QImage::Format_RGBA8888) : whiteImage(alpha.size());
    if (joined.isNull()) return;
    fillChannel(joined, 3, alpha, alpha.hasAlphaChannel() && !alpha.allGray());
    if (!color) color = mask;
    color.image = pngOfPixels(joined);
}

void AssimpMaterials::addMetalnessAndRoughness(const aiMaterial& source, Material& material) {
    // Blender writes its roughness as this shininess. What other programs write seldom means a mirror.
    const float shininess = std::max(factorOf(source, AI_MATKEY_SHININESS).value_or(0), 0.F);
    material.roughness =
        std::clamp(factorOf(source, AI_MATKEY_ROUGHNESS_FACTOR).value_or(1 - std::sqrt(shininess / 1000)), 0.25F, 1.F);
    material.metalness = std::clamp(factorOf(source, AI_MATKEY_METALLIC_FACTOR).value_or(0), 0.F, 1.F);
    const Texture rough = textureOf(source, {aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_SHININESS});
    const Texture metal = textureOf(source, {aiTextureType_METALNESS});
    if (!rough && !metal) return;
    const QImage roughPixels = rough ? pixelsOf(*rough.image) : QImage();
    const QImage metalPixels = metal ? pixelsOf(*metal.image) : QImage();
    QImage packed = whiteImage(roughPixels.size().expandedTo(metalPixels.size()));
    fillChannel(packed, 1, roughPixels);
    fillChannel(packed, 2, metalPixels);
    if (rough) material.roughness = 1;
    if (metal) material.metalness = 1;
    material.textures[Material::MetalnessRoughness] = rough ? rough : metal;
    material.textures[Material::MetalnessRoughness].image = pngOfPixels(packed);
}

void AssimpMaterials::addNormals(const aiMaterial& source, Material& material) {
    // An OBJ file has one keyword for both a normal map, which is mostly blue, and a height map, which is gray.
    const Texture texture =
        textureOf(source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
    if (texture && pixelsOf(*texture.image).allGray())
        notes_->warnings.insert("height maps are left out; bake them to normal maps");
    else
        material.textures[Material::Normal] = texture;
}

Material AssimpMaterials::materialOf(const aiMaterial& source) {
    Material material{.name = textOfName(source.GetName())};
    // A texture takes the place of its color, and does not multiply it.
    material.textures[Material::BaseColor] = textureOf(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
    if (!material.textures[Material::BaseColor])
        material.color = {colorOr(source, AI_MATKEY_BASE_COLOR, colorOr(source, AI_MATKEY_COLOR_DIFFUSE, Vec3(0.8F))),
                          1};
    material.textures[Material::Emission] = textureOf(source, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
    material.emission =
        material.textures[Material::Emission] ? Vec3(1) : colorOr(source, AI_MATKEY_COLOR_EMISSIVE, Vec3(0));
    material.textures[Material::Occlusion] = textureOf(source, {aiTextureType_AMBIENT_OCCLUSION});
    addOpacity(source, material);
    addMetalnessAndRoughness(source, material);
    addNormals(source, material);
    if (source.GetTextureCount(aiTextureType_SPECULAR) + source.GetTextureCount(aiTextureType_REFLECTION) > 0)
        notes_->warnings.insert("specular and reflection textures are left out");
    if (source.GetTextureCount(aiTextureType_DISPLACEMENT) > 0) notes_->warnings.insert("displacement is left out");
    return material;
}

}  // namespace covey
