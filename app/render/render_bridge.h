#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QVector4D>

#include "app/render/draw_calls.h"
#include "app/render/lighting.h"
#include "app/render/render_snapshot.h"

namespace covey {

/// Hands snapshots to one SceneView. It knows no scene and no run: each snapshot replaces all that it holds.
class RenderBridge : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The playback controller owns it.")
    Q_PROPERTY(covey::RenderCamera* camera READ camera CONSTANT)
    Q_PROPERTY(covey::RenderCamera* mirrorCamera READ mirrorCamera CONSTANT)
    Q_PROPERTY(covey::Lighting* lighting READ lighting CONSTANT)
    Q_PROPERTY(covey::DrawCalls* drawCalls READ drawCalls CONSTANT)
    Q_PROPERTY(covey::ImageTexture* sprites READ sprites CONSTANT)
    /// Whether this version of Qt needs one view to own the nodes that others import.
    Q_PROPERTY(bool needsOwner READ needsOwner CONSTANT)
    Q_PROPERTY(bool lowQuality READ isLowQuality NOTIFY changed)
    Q_PROPERTY(bool multisampled READ isMultisampled NOTIFY changed)
    Q_PROPERTY(bool coarse READ isCoarse NOTIFY changed)
    Q_PROPERTY(bool transparent READ isTransparent NOTIFY changed)
    /// Whether the ground is water that mirrors the scene.
    Q_PROPERTY(bool hasMirror MEMBER hasMirror_ NOTIFY changed)
    /// The mirror's models are made when they are first needed, and then kept.
    Q_PROPERTY(bool hasHadMirror MEMBER hasHadMirror_ NOTIFY changed)
    Q_PROPERTY(int sampleIndex READ sampleIndex NOTIFY changed)
    Q_PROPERTY(int sampleCount READ sampleCount NOTIFY changed)
    // These three are as in PassUniforms.
    Q_PROPERTY(QVector4D occlusion MEMBER occlusion_ NOTIFY changed)
    Q_PROPERTY(QVector3D defocus MEMBER defocus_ NOTIFY changed)
    Q_PROPERTY(QVector3D film MEMBER film_ NOTIFY changed)

public:
    RenderBridge();

    void show(std::shared_ptr<const RenderSnapshot> snapshot, const Viewpoint& viewpoint);

    RenderCamera* camera() { return &camera_; }
    RenderCamera* mirrorCamera() { return &mirrorCamera_; }
    Lighting* lighting() { return &lighting_; }
    DrawCalls* drawCalls() { return &drawCalls_; }
    ImageTexture* sprites() { return &sprites_; }
    Q_INVOKABLE covey::InstanceTable* particleTable(int pass) { return &particles_.at(pass); }
    static bool needsOwner() { return QT_VERSION < QT_VERSION_CHECK(6, 10, 0); }
    bool isLowQuality() const { return viewpoint_.quality == RenderQuality::Low; }
    /// Enough samples smooth the edges by themselves.
    bool isMultisampled() const { return isLowQuality() ? !viewpoint_.isMoving : sampleCount() < 8; }
    bool isMoving() const { return viewpoint_.isMoving; }
    bool isCoarse() const { return viewpoint_.isCoarse; }
    bool isTransparent() const { return viewpoint_.isTransparent; }
    int sampleIndex() const { return viewpoint_.sample.index; }
    int sampleCount() const { return viewpoint_.sample.count; }

signals:
    void changed();

private:
    std::shared_ptr<const RenderSnapshot> snapshot_;
    Viewpoint viewpoint_;
    RenderCamera camera_;
    RenderCamera mirrorCamera_;
    bool hasMirror_ = false;
    bool hasHadMirror_ = false;
    Lighting lighting_;
    DrawCalls drawCalls_;
    ImageTexture sprites_;
    std::array<InstanceTable, particlePasses> particles_;
    QVector4D occlusion_;
    QVector3D defocus_;
    QVector3D film_;
};

}  // namespace covey
