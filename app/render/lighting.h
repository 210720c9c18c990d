#pragma once

#include <deque>

#include "app/render/image_texture.h"
#include "app/render/render_camera.h"
#include "app/render/viewpoint.h"

namespace covey {

struct RenderSnapshot;

/// The lights, the sky and the fog, as the uniforms and textures that all materials share. Numbers are packed into
/// matrices, since each uniform costs a binding in each material; uniforms.glsl names their parts.
class Lighting : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The render bridge owns it.")
    /// The part of the shaders' names that says which of these features they have.
    Q_PROPERTY(QString variant MEMBER variant_ NOTIFY changed)
    /// The end of that, which is for the fog.
    Q_PROPERTY(QString fogVariant MEMBER fogVariant_ NOTIFY changed)
    /// The part that says what the sky has beside its table: clouds and a sun's disc, or a panorama.
    Q_PROPERTY(QString skyVariant MEMBER skyVariant_ NOTIFY changed)
    Q_PROPERTY(QMatrix4x4 sun MEMBER sun_ NOTIFY changed)
    Q_PROPERTY(QMatrix4x4 sunSpace MEMBER sunSpace_ NOTIFY changed)
    Q_PROPERTY(QMatrix4x4 cascades MEMBER cascades_ NOTIFY changed)
    Q_PROPERTY(QList<QMatrix4x4> irradiance MEMBER irradiance_ NOTIFY changed)
    Q_PROPERTY(QMatrix4x4 weather MEMBER weather_ NOTIFY changed)
    Q_PROPERTY(QMatrix4x4 backdrop MEMBER backdrop_ NOTIFY changed)
    /// From the world to the picture's clip space, as OpenGL has it.
    Q_PROPERTY(QMatrix4x4 toPicture MEMBER toPicture_ NOTIFY changed)
    Q_PROPERTY(bool hasGround MEMBER hasGround_ NOTIFY changed)
    Q_PROPERTY(bool groundIsWater MEMBER groundIsWater_ NOTIFY changed)
    Q_PROPERTY(QSize atlasSize MEMBER atlasSize_ NOTIFY changed)
    Q_PROPERTY(int tileCount MEMBER tileCount_ NOTIFY tileCountChanged)
    Q_PROPERTY(covey::ImageTexture* lamps READ lamps CONSTANT)
    Q_PROPERTY(covey::ImageTexture* skyTable READ skyTable CONSTANT)
    Q_PROPERTY(covey::ImageTexture* reflections READ reflections CONSTANT)
    Q_PROPERTY(covey::ImageTexture* panorama READ panorama CONSTANT)
    Q_PROPERTY(covey::ImageTexture* noise READ noise CONSTANT)

public:
    void show(const RenderSnapshot& snapshot, const Viewpoint& viewpoint);

    /// Of the shadow atlas.
    Q_INVOKABLE covey::RenderCamera* tile(int index) { return &tiles_.at(std::size_t(index)); }
    ImageTexture* lamps() { return &lamps_; }
    ImageTexture* skyTable() { return &skyTable_; }
    ImageTexture* reflections() { return &reflections_; }
    ImageTexture* panorama() { return &panorama_; }
    ImageTexture* noise() { return &noise_; }

signals:
    void changed();
    void tileCountChanged();

private:
    /// What the directional lights give to a level surface, and how many lights there are beside the sun.
    struct LightTotals {
        Vec3 onGround{0};
        int lamps = 0;
    };

    LightTotals showLights(const RenderSnapshot& snapshot, const Viewpoint& viewpoint);
    void showSky(const RenderSnapshot& snapshot, const Viewpoint& viewpoint, const LightTotals& totals);

    QString variant_;
    QString fogVariant_;
    QMatrix4x4 sun_;
    QMatrix4x4 sunSpace_;
    QMatrix4x4 cascades_;
    QList<QMatrix4x4> irradiance_{3};
    QMatrix4x4 weather_;
    QMatrix4x4 backdrop_;
    QMatrix4x4 toPicture_;
    QString skyVariant_;
    bool hasGround_ = false;
    bool groundIsWater_ = false;
    QSize atlasSize_{1, 1};
    int tileCount_ = 0;
    std::deque<RenderCamera> tiles_;  ///< It only grows, because QML may still point to the last ones.
    ImageTexture lamps_;
    ImageTexture skyTable_;
    ImageTexture reflections_;
    ImageTexture panorama_;
    ImageTexture noise_;
};

}  // namespace covey
