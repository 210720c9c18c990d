#include "app/render/render_bridge.h"

namespace covey {

RenderBridge::RenderBridge() {
    // QML deletes what a function returns, unless it has a parent.
    for (InstanceTable& table : shapes_) table.setParent(this);
    for (InstanceTable& table : particles_) table.setParent(this);
}

void RenderBridge::show(const RenderSnapshot& snapshot) {
    for (std::size_t shape = 0; shape < shapeCount; ++shape) shapes_.at(shape).setRows(snapshot.shapes.at(shape));
    shapes_.back().setRows(snapshot.farLod.rows);
    for (std::size_t pass = 0; pass < particlePasses; ++pass)
        particles_.at(pass).setRows(snapshot.particles.passes.at(pass));
    sprites_.show(snapshot.atlas->image());
    cloths_.show(snapshot.cloths);
    models_.show(snapshot.models);
    scenery_.show(*snapshot.list);
}

}  // namespace covey
