#pragma once

#include <QImage>
#include <QPainter>
#include <QQuickPaintedItem>

namespace covey {

/// Shows an image, as large as fits.
class FramePreview : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QVariant image MEMBER image_ NOTIFY imageChanged)

public:
    FramePreview() {
        connect(this, &FramePreview::imageChanged, this, [this] { update(); });
    }

    void paint(QPainter* painter) override {
        const auto image = image_.value<QImage>();
        QRectF area({}, QSizeF(image.size()).scaled(size(), Qt::KeepAspectRatio));
        area.moveCenter(boundingRect().center());
        painter->setRenderHint(QPainter::SmoothPixmapTransform);
        painter->drawImage(area, image);
    }

signals:
    void imageChanged();

private:
    QVariant image_;  ///< A QImage, which is no type of QML's.
};

}  // namespace covey
