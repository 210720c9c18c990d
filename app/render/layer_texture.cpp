#include "app/render/layer_texture.h"

#include <QQuickWindow>
#include <QSGTexture>

namespace covey {
namespace {

/// Stands for whatever texture a layer has at the moment, and never says that it has changed.
class QuietProvider : public QSGTextureProvider {
public:
    explicit QuietProvider(QSGTextureProvider& layer) : texture_(layer) { setParent(&layer); }

    QSGTexture* texture() const override { return &texture_; }

private:
    class Proxy : public QSGTexture {
    public:
        explicit Proxy(const QSGTextureProvider& layer) : layer_(&layer) {}

        qint64 comparisonKey() const override { return qint64(quintptr(this)); }
        QRhiTexture* rhiTexture() const override { return layer_->texture()->rhiTexture(); }
        QSize textureSize() const override { return layer_->texture()->textureSize(); }
        bool hasAlphaChannel() const override { return false; }
        bool hasMipmaps() const override { return false; }

    private:
        const QSGTextureProvider* layer_;
    };

    mutable Proxy texture_;
};

}  // namespace

LayerTexture::LayerTexture() {
    connect(this, &QQuickItem::windowChanged, this, [this](const QQuickWindow* window) {
        disconnect(eachFrame_);
        if (window)
            eachFrame_ = connect(window, &QQuickWindow::afterSynchronizing, this, &LayerTexture::drawLayer,
                                 Qt::DirectConnection);
    });
}

QSGTextureProvider* LayerTexture::textureProvider() const {
    if (QSGTextureProvider* layer = source_ && !provider_ ? source_->textureProvider() : nullptr)
        provider_ = new QuietProvider(*layer);  // NOLINT(cppcoreguidelines-owning-memory): its parent deletes it.
    return provider_;
}

void LayerTexture::drawLayer() const {
    const QSGTextureProvider* layer = source_ ? source_->textureProvider() : nullptr;
    if (auto* texture = layer ? qobject_cast<QSGDynamicTexture*>(layer->texture()) : nullptr) texture->updateTexture();
}

}  // namespace covey
