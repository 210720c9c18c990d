#pragma once

#include <deque>

#include "app/render/image_texture.h"
#include "app/render/render_camera.h"

namespace covey {

struct LightUniforms;

/// Shows LightUniforms to QML. That struct says what each property is.
class Lighting : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The render bridge owns it.")
    Q_PROPERTY(QString variant MEMBER variant_ NOTIFY changed)
    Q_PROPERTY(QString fogVariant MEMBER fogVariant_ NOTIFY changed)
    Q_PROPERTY(QString skyVariant MEMBER skyVariant_ NOTIFY changed)
    Q_PROPERTY(QMatrix4x4 sun MEMBER sun_ NOTIFY changed)
    Q_PROPERTY(QMatrix4x4 sunSpace MEMBER sunSpace_ NOTIFY changed)
    Q_PROPERTY(QMatrix4x4 cascades MEMBER cascades_ NOTIFY changed)
    Q_PROPERTY(QList<QMatrix4x4> irradiance MEMBER irradiance_ NOTIFY changed)
    Q_PROPERTY(QMatrix4x4 weather MEMBER weather_ NOTIFY changed)
    Q_PROPERTY(QMatrix4x4 backdrop MEMBER backdrop_ NOTIFY changed)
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
    void show(const LightUniforms& uniforms);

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
