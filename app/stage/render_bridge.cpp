#include "app/stage/render_bridge.h"

namespace covey {

RenderBridge::RenderBridge() {
    // QML deletes what a function returns, unless it has a parent.
    for (InstanceTable& table : shapes_) table.setParent(this);
    for (InstanceTable& table : particles_) table.setParent(this);
}

void RenderBridge::show(const Picture& picture) {
    for (std::size_t shape = 0; shape < shapeCount; ++shape) shapes_.at(shape).setRows(picture.shapes.at(shape));
    shapes_.back().setRows(picture.specks.rows);
    for (std::size_t pass = 0; pass < particlePasses; ++pass)
        particles_.at(pass).setRows(picture.particles.passes.at(pass));
    sprites_.show(picture.atlas->image());
    cloths_.show(picture.cloths);
    models_.show(picture.models);
    scenery_.show(*picture.list);
}

}  // namespace covey
