#include "app/render/image_texture.h"

namespace covey {

void ImageTexture::show(const QImage& image, const Texture& sampler) {
    const std::tuple wanted(QPoint(int(sampler.wrap[0]), int(sampler.wrap[1])), sampler.isMagnifiedSmoothly,
                            sampler.isMinifiedSmoothly, sampler.hasMipmaps && !image.isNull());
    if (auto present = std::tie(wrap_, magnifiesSmoothly_, minifiesSmoothly_, hasMipmaps_); present != wanted) {
        present = wanted;
        emit samplerChanged();
    }
    if (std::exchange(shown_, image.cacheKey()) == image.cacheKey()) return;
    const Format floats = image.depth() == 128 ? RGBA32F : RGBA16F;
    setFormat(image.depth() > 32 ? floats : RGBA8);
    setSize(image.isNull() ? QSize(1, 1) : image.size());
    setTextureData(image.isNull() ? QByteArray(4, '\xff')
                                  : QByteArrayView(image.constBits(), image.sizeInBytes()).toByteArray());
}

}  // namespace covey
