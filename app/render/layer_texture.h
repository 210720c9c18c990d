#pragma once

#include <QPointer>
#include <QQuickItem>
#include <QSGTextureProvider>

namespace covey {

/// Offers the layer of another item to a 3D material. Given the layer itself, Qt 6.4 would redraw every view of the
/// scene whenever it changes, and so never stop if it holds such a view.
///
/// The layers are drawn before the window's views, in the order in which these items are declared.
class LayerTexture : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT
    /// Its layer must be enabled, and stay so.
    Q_PROPERTY(QQuickItem* source MEMBER source_ REQUIRED)

public:
    LayerTexture();

    bool isTextureProvider() const override { return true; }
    QSGTextureProvider* textureProvider() const override;

private:
    void drawLayer() const;

    QPointer<QQuickItem> source_;
    QMetaObject::Connection eachFrame_;
    mutable QPointer<QSGTextureProvider> provider_;  ///< The layer's provider owns it, on the render thread.
};

}  // namespace covey
