#pragma once

#include <QImage>
#include "app/render/lasting_texture.h"

namespace covey {

/// Hands a picture, in RGBA, to a material.
class ImageTexture : public LastingTexture {
public:
    /// With none it is white.
    void show(const QImage& image) {
        if (std::exchange(shown_, image.cacheKey()) == image.cacheKey()) return;
        setFormat(RGBA8);
        setHasTransparency(true);
        setSize(image.isNull() ? QSize(1, 1) : image.size());
        setTextureData(image.isNull() ? QByteArray(4, '\xff')
                                      : QByteArrayView(image.constBits(), image.sizeInBytes()).toByteArray());
    }

private:
    qint64 shown_ = -1;
};

}  // namespace covey
