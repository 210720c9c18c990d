#pragma once

#include <QQuick3DTextureData>

namespace covey {

/// Texture data that can leave the view and come back.
class LastingTexture : public QQuick3DTextureData {
protected:
    /// Qt drops the renderer's copy with the last texture that shows it, and makes the next one empty.
    void itemChange(ItemChange change, const ItemChangeData& data) override {
        QQuick3DTextureData::itemChange(change, data);
        if (change == ItemSceneChange && data.sceneManager) setTextureData(textureData());
    }
};

}  // namespace covey
