#include "app/stage/stage_camera.h"

#include "app/stage/qt_types.h"

namespace covey {
namespace {

std::optional<View> sceneViewOf(const Frame& frame) {
    const std::optional<EntityIndex> index = frame.scene().camera;
    if (!index) return std::nullopt;
    const ResolvedEntity& entity = frame.scene().entities[*index];
    return View::through(frame.placeOf(*index), entity->camera.value_or(Camera{}), {});
}

}  // namespace

View StageCamera::view() const {
    return sceneView_ ? View{sceneView_->eye, sceneView_->lens, size_} : orbit_.view(size_);
}

QVector3D StageCamera::position() const { return toQt(view().eye.origin); }
QQuaternion StageCamera::rotation() const { return rotationOf(view().eye); }

void StageCamera::setSize(QSizeF size) {
    if (size.isEmpty()) return;
    size_ = {size.width(), size.height()};
    if (framed_) orbit_.frame(*framed_, size_);
    emit changed();
}

void StageCamera::goHome(const Frame& frame, bool follows) {
    const Extent extent = sceneExtent(frame);
    const std::optional<View> view = sceneViewOf(frame);
    if (!view) {
        moveOrbit([&] { orbit_ = {}; });
        this->frame(extent);
        return;
    }
    moveOrbit([&] {
        orbit_ =
            Orbit::from(*view, extent.isEmpty() ? Orbit().distance : std::max(view->depthOf(extent.center()), 2.F));
    });
    if (!follows) return;
    sceneView_ = view;
    emit changed();
}

void StageCamera::track(const Frame& frame) {
    if (!sceneView_) return;
    sceneView_ = sceneViewOf(frame);
    emit changed();
}

void StageCamera::frame(const Extent& extent) {
    moveOrbit([&] { orbit_.frame(extent, size_); });
    framed_ = extent;
}

void StageCamera::turn(QPointF drag) {
    moveOrbit([&] { orbit_.turn(fromQt(drag)); });
}
void StageCamera::pan(QPointF drag) {
    moveOrbit([&] { orbit_.pan(fromQt(drag), size_); });
}
void StageCamera::zoom(double factor) {
    moveOrbit([&] { orbit_.zoom(float(factor)); });
}

void StageCamera::moveOrbit(const std::function<void()>& move) {
    if (sceneView_) orbit_ = Orbit::from(*sceneView_, orbit_.distance);
    sceneView_.reset();
    framed_.reset();
    move();
    emit changed();
}

}  // namespace covey
