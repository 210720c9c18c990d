#include "app/render/render_bridge.h"

namespace covey {

RenderBridge::RenderBridge() {
    // QML deletes what a function returns, unless it has a parent.
    for (InstanceTable& table : particles_) table.setParent(this);
}

void RenderBridge::show(std::shared_ptr<const RenderSnapshot> snapshot, const Viewpoint& viewpoint) {
    if (snapshot != snapshot_) {
        snapshot_ = std::move(snapshot);
        drawCalls_.show(snapshot_->meshes.batches);
        for (std::size_t pass = 0; pass < particlePasses; ++pass)
            particles_.at(pass).setRows(snapshot_->particles.passes.at(pass));
        sprites_.show(snapshot_->atlas->image(), {.wrap = {Texture::Wrap::Clamp, Texture::Wrap::Clamp}});
    }
    viewpoint_ = viewpoint;
    // A vast set must not push the near plane past the members.
    if (const std::optional<float> subject = snapshot_->meshes.subjectDepth)
        viewpoint_.nearest = std::clamp(*subject / 100, viewpoint.nearest / 20, viewpoint.nearest);
    camera_.show(viewpoint_.eye(), viewpoint_.projection());
    lighting_.show(*snapshot_, viewpoint_);

    const Settings& settings = snapshot_->list->parameters.settings();
    const View& view = viewpoint.view;
    hasMirror_ = settings.ground && settings.groundType == GroundType::Water && viewpoint.canMirror();
    hasHadMirror_ = hasHadMirror_ || hasMirror_;
    if (hasMirror_) mirrorCamera_.show(viewpoint_.mirrorEye(), viewpoint_.mirrorProjection());
    const Vec2 extent = view.size / view.size.y * view.heightAt(1);
    occlusion_ = {extent.x, extent.y, float(view.lens.projection == Projection::Orthographic),
                  settings.ambientOcclusion};
    defocus_ = toQt(Vec3(view.lens.focus, viewpoint.apertureRadius() / view.lens.focus / extent));
    film_ = {settings.bloom, snapshot_->sky->brightest, float(settings.toneMapping)};
    emit changed();
}

}  // namespace covey
