#pragma once

#include <memory>
#include <string>

#include <QImage>

#include "core/drawing/image.h"

namespace covey {

struct ResolvedScene;
struct Scene;

/// The picture that a sprite field names, premultiplied. It is read again only when its file changes. Any thread may
/// ask.
Result<QImage> spriteImage(AssetStore& assets, const std::string& sprite);
/// A model's texture, with straight alpha. It is decoded once, and scaled down to `largestTexture`.
std::shared_ptr<const Result<QImage>> textureImage(AssetStore& assets, const std::shared_ptr<const std::string>& bytes);
/// Those two, and `panoramaFile`.
const ImageDecoder& qtImageDecoder();
/// The image as a PNG in a data URL.
QString dataUrlOf(const QImage& image);

/// A warning for each image and model that cannot be shown, and each sound that cannot be played. An obstacle
/// without its mesh changes the motion, so that is a mistake.
Problems missingAssets(const Scene& written, const ResolvedScene& scene, AssetStore& assets);

}  // namespace covey
