#pragma once

#include <QQuick3DGeometry>

namespace covey {

/// The mesh of a built-in shape. Its two sets of texture coordinates hold each vertex's swing and lag.
class ShapeGeometry : public QQuick3DGeometry {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(int shape READ shape WRITE setShape NOTIFY shapeChanged)

public:
    int shape() const { return shape_; }
    void setShape(int shape);

signals:
    void shapeChanged();

private:
    int shape_ = -1;
};

}  // namespace covey
