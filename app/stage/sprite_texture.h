#pragma once

#include <QQuick3DTextureData>
#include "app/stage/sprite_atlas.h"

namespace covey {

/// Hands a SpriteAtlas to a material.
class SpriteTexture : public QQuick3DTextureData {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The stage owns it.")

public:
    void show(const std::shared_ptr<const SpriteAtlas>& atlas) {
        if (std::exchange(atlas_, atlas) == atlas) return;
        setFormat(RGBA8);
        setHasTransparency(true);
        setSize(atlas->image().size());
        setTextureData(QByteArrayView(atlas->image().constBits(), atlas->image().sizeInBytes()).toByteArray());
    }

private:
    std::shared_ptr<const SpriteAtlas> atlas_;
};

}  // namespace covey
