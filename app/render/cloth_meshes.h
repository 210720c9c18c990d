#pragma once

#include <deque>
#include <vector>

#include <QColor>
#include <QQuick3DGeometry>

#include "app/render/image_texture.h"
#include "core/base/math/aabb.h"

namespace covey {

struct DrawList;

/// One cloth, ready to draw.
struct ClothSnapshot {
    QSize grid;
    QByteArray vertices;
    Aabb bounds;
    QColor color;
    QImage image;

    /// `hidden` goes by entity.
    static std::vector<ClothSnapshot> allIn(const DrawList& list, const std::vector<bool>& hidden);
};

class ClothMesh : public QQuick3DGeometry {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The render bridge owns them.")
    Q_PROPERTY(QColor color MEMBER color_ NOTIFY colorChanged)
    Q_PROPERTY(QQuick3DTextureData* texture READ texture CONSTANT)

public:
    ClothMesh();

    void show(const ClothSnapshot& snapshot);
    ImageTexture* texture() { return &texture_; }

signals:
    void colorChanged();

private:
    QSize grid_;
    QColor color_;
    ImageTexture texture_;
};

class ClothMeshes : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The render bridge owns it.")
    Q_PROPERTY(int count MEMBER count_ NOTIFY countChanged)

public:
    void show(const std::vector<ClothSnapshot>& snapshots);
    Q_INVOKABLE covey::ClothMesh* at(int index) { return &meshes_.at(index); }

signals:
    void countChanged();

private:
    int count_ = 0;
    std::deque<ClothMesh> meshes_;  ///< It only grows, because QML may still point to the last ones.
};

}  // namespace covey
