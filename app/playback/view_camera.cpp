#include "app/playback/view_camera.h"

#include "app/render/qt_types.h"

namespace covey {
namespace {

std::optional<View> sceneViewOf(const DrawList& list, const std::string& camera) {
    const std::optional<EntityIndex> index = CameraView{camera}.cameraIn(list);
    return index ? std::optional(list.viewThrough(*index)) : std::nullopt;
}

}  // namespace

View ViewCamera::view() const {
    const std::optional<CameraView> through = cameraView();
    return sceneView_ && through ? through->widened({sceneView_->eye, sceneView_->lens, size_}) : orbit_.view(size_);
}

std::optional<CameraView> ViewCamera::cameraView() const {
    if (!sceneView_) return std::nullopt;
    return CameraView{through_, gateAspect_ ? size_.y / float(gate().height()) : 1};
}

QRectF ViewCamera::gate() const {
    // For the tool bar above it, and its caption below.
    constexpr QSizeF margins(24, 96);
    if (!sceneView_ || !gateAspect_) return {};
    QRectF gate({}, QSizeF(*gateAspect_, 1).scaled((size() - margins).expandedTo(size() / 2), Qt::KeepAspectRatio));
    gate.moveCenter({size_.x / 2, size_.y / 2});
    return gate;
}

std::optional<EntityIndex> ViewCamera::gatedCameraIn(const DrawList& list) const {
    return sceneView_ && gateAspect_ ? CameraView{through_}.cameraIn(list) : std::nullopt;
}

QQuaternion ViewCamera::rotation() const { return rotationOf(view().eye); }

void ViewCamera::setSize(QSizeF size) {
    if (size.isEmpty()) return;
    size_ = {size.width(), size.height()};
    if (framed_) orbit_.frame(*framed_, size_);
    emit changed();
}

void ViewCamera::goHome(const DrawList& list, bool follows) {
    const Extent extent = sceneExtent(list);
    through_.clear();
    followed_.reset();
    isSideView_ = false;
    const std::optional<View> view = sceneViewOf(list, through_);
    if (!view) {
        moveOrbit([&] { orbit_ = {}; });
        frame(extent);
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

void ViewCamera::track(const DrawList& list) {
    if (!sceneView_ && !followed_) return;
    if (sceneView_) sceneView_ = sceneViewOf(list, through_);
    if (gateAspect_) gateAspect_ = list.scene().settings.aspect();
    if (const std::optional<EntityIndex> entity = followed_ ? list.scene().find(followed_->first) : std::nullopt;
        entity && followed_)
        orbit_.target =
            followed_->second ? list.placeOfMember(*entity, followed_->second).origin : list.middleOf(*entity);
    else
        followed_.reset();
    emit changed();
}

void ViewCamera::lookThrough(const DrawList& list, const std::string& camera) {
    followed_.reset();
    isSideView_ = false;
    through_ = camera;
    gateAspect_ = list.scene().settings.aspect();
    sceneView_ = sceneViewOf(list, through_);
    emit changed();
}

void ViewCamera::follow(const DrawList& list, const std::string& entity, std::optional<std::uint32_t> member) {
    constexpr float closeUp = 14;
    // A flock that is too large for a close-up is seen whole, with room to spread.
    constexpr float room = 1.5F;
    Extent extent;
    if (const std::optional<EntityIndex> index = list.scene().find(entity); index && !member)
        addToExtent(list, *index, extent);
    moveOrbit([&] {
        Orbit fitted = orbit_;
        if (!extent.isEmpty()) fitted.frame(extent, size_);
        const bool isLarge = !extent.isEmpty() && fitted.distance > closeUp;
        orbit_.zoom((isLarge ? room * fitted.distance : std::min(closeUp, orbit_.distance)) / orbit_.distance);
    });
    followed_ = {entity, member};
    track(list);
}

void ViewCamera::stopFollowing() {
    followed_.reset();
    emit changed();
}

void ViewCamera::lookFrom(Side side) {
    moveOrbit([&] {
        const std::array<Vec2, 4> angles{{{Orbit().yaw, Orbit().pitch}, {0, -90}, {0, 0}, {90, 0}}};
        orbit_.yaw = angles.at(side).x;
        orbit_.pitch = angles.at(side).y;
        orbit_.lens.height = orbit_.view(size_).heightAt(orbit_.distance);
        isSideView_ = side != Perspective;
        orbit_.lens.projection = isSideView_ ? Projection::Orthographic : Projection::Perspective;
    });
}

void ViewCamera::frame(const Extent& extent) {
    followed_.reset();
    moveOrbit([&] { orbit_.frame(extent, size_); });
    framed_ = extent;
}

void ViewCamera::turn(QPointF drag) {
    moveOrbit([&] {
        if (std::exchange(isSideView_, false)) orbit_.lens.projection = Projection::Perspective;
        orbit_.turn(fromQt(drag));
    });
}
void ViewCamera::pan(QPointF drag) {
    followed_.reset();
    moveOrbit([&] { orbit_.pan(fromQt(drag), size_); });
}
void ViewCamera::zoom(double factor) {
    moveOrbit([&] { orbit_.zoom(float(factor)); });
}

void ViewCamera::moveOrbit(const std::function<void()>& move) {
    if (sceneView_) orbit_ = Orbit::from(*sceneView_, orbit_.distance);
    sceneView_.reset();
    gateAspect_.reset();
    framed_.reset();
    move();
    emit changed();
}

}  // namespace covey
