#pragma once

#include <QAbstractListModel>
#include <QMatrix4x4>
#include <QQuick3DGeometry>

#include "app/render/image_texture.h"
#include "app/render/instance_table.h"
#include "core/drawing/pass_uniforms.h"

namespace covey {

/// One section of a MeshBatch: its geometry, its instances, and its material as mesh.frag takes it.
class DrawCall : public QQuick3DGeometry {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The render bridge owns them.")
    Q_PROPERTY(covey::InstanceTable* table MEMBER table_ NOTIFY changed)
    Q_PROPERTY(covey::ImageTexture* frames MEMBER frames_ NOTIFY changed)
    /// Among those that blend, the higher is drawn first.
    Q_PROPERTY(int layer MEMBER layer_ NOTIFY layerChanged)
    // These are as in MaterialUniforms.
    Q_PROPERTY(int moving MEMBER moving_ NOTIFY changed)
    Q_PROPERTY(bool blends MEMBER blends_ NOTIFY changed)
    Q_PROPERTY(int culled MEMBER culled_ NOTIFY changed)
    Q_PROPERTY(QString variant MEMBER variant_ NOTIFY changed)
    Q_PROPERTY(QString lowVariant MEMBER lowVariant_ NOTIFY changed)
    Q_PROPERTY(bool masked MEMBER isMasked_ NOTIFY changed)
    Q_PROPERTY(QMatrix4x4 factors MEMBER factors_ NOTIFY changed)
    Q_PROPERTY(QList<QMatrix4x4> uvTransforms MEMBER uvTransforms_ NOTIFY changed)

public:
    DrawCall();

    /// `first` is the call of the batch's first section, which holds the instances and the clips for all of them.
    void show(const MeshBatch& batch, const QByteArray& rows, std::size_t section, DrawCall& first);
    /// Draws nothing, and frees what it held.
    void release();
    bool holds(const GpuMesh& mesh, std::size_t section) const { return mesh_.get() == &mesh && section_ == section; }

    /// By Material::Input.
    Q_INVOKABLE covey::ImageTexture* texture(int input) { return &textures_.at(std::size_t(input)); }

signals:
    void changed();
    void layerChanged();

private:
    void showGeometry(const GpuMesh::Section& section);
    void showMaterial(const MaterialUniforms& material);

    std::shared_ptr<const GpuMesh> mesh_;
    std::size_t section_ = 0;
    InstanceTable ownTable_;
    ImageTexture ownFrames_;
    InstanceTable* table_ = &ownTable_;
    ImageTexture* frames_ = &ownFrames_;
    std::array<ImageTexture, 5> textures_;
    MaterialUniforms material_;
    int layer_ = 0;
    int moving_ = 0;
    bool blends_ = false;
    int culled_ = 0;
    QString variant_;
    QString lowVariant_;
    bool isMasked_ = false;
    QMatrix4x4 factors_;
    QList<QMatrix4x4> uvTransforms_{5};
};

/// A list whose one role, `call`, is a DrawCall. It only grows, because Qt 6.4 loses the data of geometry
/// that leaves a view. A mesh keeps its calls from one snapshot to the next, so it is sent to the GPU only once.
class DrawCalls : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The render bridge owns it.")

public:
    /// `rows` go by batch.
    void show(const std::vector<MeshBatch>& batches, const std::vector<QByteArray>& rows);

    int rowCount(const QModelIndex& /*parent*/ = {}) const override { return int(calls_.size()); }
    QVariant data(const QModelIndex& index, int /*role*/) const override {
        return QVariant::fromValue(calls_.at(std::size_t(index.row())).get());
    }
    QHash<int, QByteArray> roleNames() const override { return {{Qt::UserRole, "call"}}; }

private:
    DrawCall* append();

    std::vector<std::unique_ptr<DrawCall>> calls_;
};

}  // namespace covey
