#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>

#include "app/stage/cloth_meshes.h"
#include "app/stage/model_meshes.h"
#include "app/stage/picture.h"
#include "app/stage/scenery.h"

namespace covey {

/// Hands pictures to Qt Quick 3D. It knows no scene and no run: each picture replaces all that it holds.
class RenderBridge : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The stage owns it.")
    Q_PROPERTY(covey::Scenery* scenery READ scenery CONSTANT)
    Q_PROPERTY(QQuick3DTextureData* sprites READ sprites CONSTANT)
    Q_PROPERTY(covey::ClothMeshes* cloths READ cloths CONSTANT)
    Q_PROPERTY(covey::ModelMeshes* models READ models CONSTANT)
    Q_PROPERTY(int shapeCount READ shapeTableCount CONSTANT)

public:
    RenderBridge();

    void show(const Picture& picture);

    Scenery* scenery() { return &scenery_; }
    ImageTexture* sprites() { return &sprites_; }
    ClothMeshes* cloths() { return &cloths_; }
    ModelMeshes* models() { return &models_; }
    Q_INVOKABLE covey::InstanceTable* particleTable(int pass) { return &particles_.at(pass); }
    Q_INVOKABLE covey::InstanceTable* shapeTable(int shape) { return &shapes_.at(shape); }
    /// The last holds the specks.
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
