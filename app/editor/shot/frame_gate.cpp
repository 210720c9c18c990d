#include "app/editor/shot/frame_gate.h"

#include "app/editor/document/document.h"
#include "app/files/images/images.h"
#include "app/playback/playback_controller.h"

namespace covey {

FrameGate::FrameGate(const Document& document, PlaybackController& playback) : playback_(&playback) {
    connect(playback.camera(), &ViewCamera::changed, this, &FrameGate::update);
    connect(&document, &Document::assetsReloaded, this, [this] { backgroundPath_.reset(); });
}

bool FrameGate::toggle() {
    ViewCamera& camera = *playback_->camera();
    const RenderSnapshot* snapshot = playback_->snapshot();
    if (!camera.gate().isEmpty())
        camera.zoom(1);
    else if (snapshot && snapshot->list->scene().camera)
        camera.lookThrough(*snapshot->list, {});
    else
        return false;
    return true;
}

void FrameGate::update() {
    const RenderSnapshot* snapshot = playback_->snapshot();
    if (!snapshot) return;
    const DrawList& list = *snapshot->list;
    const std::optional<EntityIndex> camera = playback_->camera()->gatedCameraIn(list);
    if (!camera) {
        showBackground(*list.assets, {});
        return;
    }
    const View view = list.viewThrough(*camera);
    const Settings& settings = list.scene().settings;
    const QString lens =
        view.lens.projection == Projection::Orthographic
            ? tr("Orthographic")
            : tr("%1 mm").arg(view.lens.sensorWidth / (view.heightAt(1) * settings.aspect()), 0, 'f', 0);
    const QString caption = QStringList{QString::fromStdString(list.entity(*camera).label).simplified(), lens,
                                        tr("%1 × %2").arg(settings.exportWidth).arg(settings.exportHeight),
                                        tr("%1 fps").arg(settings.exportFps)}
                                .join("  ·  ");
    if (std::exchange(caption_, caption) != caption) emit captionChanged();
    showBackground(*list.assets, view.lens.background);
}

void FrameGate::showBackground(AssetStore& assets, const std::string& path) {
    if (std::exchange(backgroundPath_, path) == path) return;
    const Result<QImage> image = path.empty() ? QImage() : spriteImage(assets, path);
    background_ = image ? *image : QImage();
    emit backgroundChanged();
}

}  // namespace covey
