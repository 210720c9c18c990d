#pragma once

#include <QtQml/qqmlregistration.h>
#include <QMatrix4x4>
#include <QObject>
#include <QRect>

#include "app/render/qt_types.h"

namespace covey {

/// The camera of the picture, or of a tile of the shadow atlas.
class RenderCamera : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The render bridge owns them.")
    Q_PROPERTY(QVector3D position MEMBER position_ NOTIFY changed)
    Q_PROPERTY(QQuaternion rotation MEMBER rotation_ NOTIFY changed)
    Q_PROPERTY(QMatrix4x4 projection MEMBER projection_ NOTIFY changed)
    /// Of a tile, in texels.
    Q_PROPERTY(QRect area MEMBER area_ NOTIFY changed)

public:
    void show(const AffineTransform& eye, const glm::mat4& projection, QRect area = {}) {
        position_ = toQt(eye.origin);
        rotation_ = rotationOf(eye);
        projection_ = toQt(projection);
        area_ = area;
        emit changed();
    }

signals:
    void changed();

private:
    QVector3D position_;
    QQuaternion rotation_;
    QMatrix4x4 projection_;
    QRect area_;
};

}  // namespace covey
