#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>

#include "app/render/cloth_meshes.h"
#include "app/render/model_meshes.h"
#include "app/render/scenery.h"
#include "app/render/snapshot/render_snapshot.h"

namespace covey {

/// Hands snapshots to Qt Quick 3D. It knows no scene and no run: each snapshot replaces all that it holds.
class RenderBridge : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The playback controller owns it.")
    Q_PROPERTY(covey::Scenery* scenery READ scenery CONSTANT)
    Q_PROPERTY(QQuick3DTextureData* sprites READ sprites CONSTANT)
    Q_PROPERTY(covey::ClothMeshes* cloths READ cloths CONSTANT)
    Q_PROPERTY(covey::ModelMeshes* models READ models CONSTANT)
    Q_PROPERTY(int shapeCount READ shapeTableCount CONSTANT)

public:
    RenderBridge();

    void show(const RenderSnapshot& snapshot);

    Scenery* scenery() { return &scenery_; }
    ImageTexture* sprites() { return &sprites_; }
    ClothMeshes* cloths() { return &cloths_; }
    ModelMeshes* models() { return &models_; }
    Q_INVOKABLE covey::InstanceTable* particleTable(int pass) { return &particles_.at(pass); }
    Q_INVOKABLE covey::InstanceTable* shapeTable(int shape) { return &shapes_.at(shape); }
    /// The last holds the far members.
    static int shapeTableCount() { return shapeCount + 1; }

private:
    Scenery scenery_;
    ImageTexture sprites_;
    ClothMeshes cloths_;
    ModelMeshes models_;
    std::array<InstanceTable, particlePasses> particles_;
    std::array<InstanceTable, shapeCount + 1> shapes_;
};

}  // namespace covey
