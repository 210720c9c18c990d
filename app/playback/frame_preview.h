#pragma once

#include <QImage>
#include <QPainter>
#include <QQuickPaintedItem>

namespace covey {

/// Shows an image, as large as fits.
class FramePreview : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QImage image MEMBER image_ NOTIFY imageChanged)

public:
    FramePreview() {
        connect(this, &FramePreview::imageChanged, this, [this] { update(); });
    }

    void paint(QPainter* painter) override {
        QRectF area({}, QSizeF(image_.size()).scaled(size(), Qt::KeepAspectRatio));
        area.moveCenter(boundingRect().center());
        painter->setRenderHint(QPainter::SmoothPixmapTransform);
        painter->drawImage(area, image_);
    }

signals:
    void imageChanged();

private:
    QImage image_;
};

}  // namespace covey
