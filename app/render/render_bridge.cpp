#include "app/render/render_bridge.h"

#include "core/drawing/light_uniforms.h"

namespace covey {

RenderBridge::RenderBridge() {
    // QML deletes what a function returns, unless it has a parent.
    for (InstanceTable& table : particles_) table.setParent(this);
}

void RenderBridge::show(std::shared_ptr<const RenderSnapshot> snapshot, const Viewpoint& viewpoint) {
    if (snapshot != snapshot_) {
        snapshot_ = std::move(snapshot);
        drawCalls_.show(snapshot_->meshes.batches, snapshot_->batchRows);
        for (std::size_t pass = 0; pass < particlePasses; ++pass)
            particles_.at(pass).setRows(snapshot_->particleRows.at(pass));
        sprites_.show(snapshot_->atlas->image(), {.wrap = {Texture::Wrap::Clamp, Texture::Wrap::Clamp}});
    }
    const PassUniforms passes(*snapshot_, viewpoint);
    viewpoint_ = passes.viewpoint;
    camera_.show(viewpoint_.eye(), viewpoint_.projection());
    lighting_.show(LightUniforms(*snapshot_, viewpoint_));
    hasMirror_ = passes.hasMirror;
    hasHadMirror_ = hasHadMirror_ || hasMirror_;
    if (hasMirror_) mirrorCamera_.show(viewpoint_.mirrorEye(), viewpoint_.mirrorProjection());
    occlusion_ = {toQt(Vec3(passes.occlusion)), passes.occlusion.w};
    defocus_ = toQt(passes.defocus);
    film_ = toQt(passes.film);
    emit changed();
}

}  // namespace covey
