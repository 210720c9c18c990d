#include "app/render/image_texture.h"

#include "app/render/qt_types.h"

namespace covey {

void ImageTexture::show(const Image& image, const Texture& sampler) {
    const std::tuple wanted(QPoint(int(sampler.wrap[0]), int(sampler.wrap[1])), sampler.isMagnifiedSmoothly,
                            sampler.isMinifiedSmoothly, sampler.hasMipmaps && !image.isNull());
    if (auto present = std::tie(wrap_, magnifiesSmoothly_, minifiesSmoothly_, hasMipmaps_); present != wanted) {
        present = wanted;
        emit samplerChanged();
    }
    if (std::exchange(shown_, image) == image) return;
    const Format floats = image.format() == Image::Format::Floats ? RGBA32F : RGBA16F;
    setFormat(image.format() == Image::Format::Bytes ? RGBA8 : floats);
    setSize(image.isNull() ? QSize(1, 1) : QSize(image.size().x, image.size().y));
    setTextureData(image.isNull() ? QByteArray(4, '\xff') : bytesOf(image.bytes()));
}

}  // namespace covey
