#pragma once

#include <QQuick3DGeometry>

namespace covey {

/// A square of many small triangles, from -1 to 1 in X and Y. At low quality the sky's colors are worked out only at
/// its vertices.
class BackdropGrid : public QQuick3DGeometry {
    Q_OBJECT
    QML_ELEMENT

public:
    BackdropGrid();
};

}  // namespace covey
