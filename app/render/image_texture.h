#pragma once

#include <QQuick3DTextureData>

#include "core/assets/material.h"
#include "core/drawing/image.h"

namespace covey {

/// Hands a picture to a material, with the way that it is sampled.
class ImageTexture : public QQuick3DTextureData {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The render bridge owns them.")
    /// Across and down, as Texture::Wrap.
    Q_PROPERTY(QPoint wrap MEMBER wrap_ NOTIFY samplerChanged)
    Q_PROPERTY(bool magnifiesSmoothly MEMBER magnifiesSmoothly_ NOTIFY samplerChanged)
    Q_PROPERTY(bool minifiesSmoothly MEMBER minifiesSmoothly_ NOTIFY samplerChanged)
    Q_PROPERTY(bool hasMipmaps MEMBER hasMipmaps_ NOTIFY samplerChanged)

public:
    /// For a table of numbers.
    static Texture exact() { return {.isMagnifiedSmoothly = false, .isMinifiedSmoothly = false, .hasMipmaps = false}; }

    ImageTexture() { show({}, exact()); }

    /// With no image it is white. Only the texture's sampler counts.
    void show(const Image& image, const Texture& sampler);

signals:
    void samplerChanged();

protected:
    /// Qt drops the renderer's copy with the last texture that shows it, and makes the next one empty.
    void itemChange(ItemChange change, const ItemChangeData& data) override {
        QQuick3DTextureData::itemChange(change, data);
        if (change == ItemSceneChange && data.sceneManager) setTextureData(textureData());
    }

private:
    std::optional<Image> shown_;
    QPoint wrap_;
    bool magnifiesSmoothly_ = true;
    bool minifiesSmoothly_ = true;
    bool hasMipmaps_ = true;
};

}  // namespace covey
