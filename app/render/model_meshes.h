#pragma once

#include <deque>

#include <QQuick3DGeometry>
#include <QVector4D>

#include "app/render/image_texture.h"
#include "app/render/instance_table.h"
#include "app/render/snapshot/gpu_mesh.h"

namespace covey {

/// All the instances of one posed mesh.
struct ModelSnapshot {
    std::shared_ptr<const GpuMesh> gpuMesh;
    QByteArray rows;
};

/// What the sections of one posed mesh share.
struct ModelShare {
    std::shared_ptr<const GpuMesh> gpuMesh;
    InstanceTable table;
    LastingTexture frames;
};

/// One section of a posed mesh.
class ModelMesh : public QQuick3DGeometry {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The render bridge owns them.")
    Q_PROPERTY(covey::InstanceTable* table MEMBER table_ NOTIFY changed)
    Q_PROPERTY(QQuick3DTextureData* frames MEMBER frames_ NOTIFY changed)
    Q_PROPERTY(int moving MEMBER moving_ NOTIFY changed)
    /// Linear. Below `cutoff`, alpha is cut out.
    Q_PROPERTY(QVector4D color MEMBER color_ NOTIFY changed)
    Q_PROPERTY(double cutoff MEMBER cutoff_ NOTIFY changed)
    Q_PROPERTY(QVector3D glow MEMBER glow_ NOTIFY changed)
    Q_PROPERTY(QQuick3DTextureData* texture READ texture CONSTANT)

public:
    ModelMesh();

    void show(ModelShare& share, std::size_t section);
    ImageTexture* texture() { return &texture_; }

signals:
    void changed();

protected:
    void itemChange(ItemChange change, const ItemChangeData& data) override;

private:
    InstanceTable* table_ = nullptr;
    QQuick3DTextureData* frames_ = nullptr;
    int moving_ = 0;
    QVector4D color_;
    double cutoff_ = 0;
    QVector3D glow_;
    ImageTexture texture_;
};

class ModelMeshes : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The render bridge owns it.")
    Q_PROPERTY(int count MEMBER count_ NOTIFY countChanged)

public:
    void show(const std::vector<ModelSnapshot>& snapshots);
    Q_INVOKABLE covey::ModelMesh* at(int index) { return &meshes_.at(index); }

signals:
    void countChanged();

private:
    int count_ = 0;
    // These only grow, because QML may still point to the last ones.
    std::deque<ModelShare> shares_;
    std::deque<ModelMesh> meshes_;
};

}  // namespace covey
