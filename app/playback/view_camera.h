#pragma once

#include <functional>

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QPointF>
#include <QQuaternion>
#include <QRectF>
#include <QSizeF>
#include <QVector3D>

#include "core/present/view/camera_view.h"
#include "core/present/view/extent.h"
#include "core/present/view/orbit.h"
#include "core/sim/frame.h"

namespace covey {

/// The viewport's camera: the scene's camera, or the user's own orbit once they move.
class ViewCamera : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The playback controller owns it.")
    Q_PROPERTY(QSizeF size READ size WRITE setSize NOTIFY changed)
    Q_PROPERTY(QQuaternion rotation READ rotation NOTIFY changed)
    Q_PROPERTY(bool orthographic READ isOrthographic NOTIFY changed)
    Q_PROPERTY(bool following READ isFollowing NOTIFY changed)
    /// The frame of the camera that it looks through, in pixels; otherwise empty.
    Q_PROPERTY(QRectF gate READ gate NOTIFY changed)

public:
    enum Side : int { Perspective, Top, Front, Right };
    Q_ENUM(Side)

    View view() const;
    /// Nothing unless it keeps to a camera of the scene.
    std::optional<CameraView> cameraView() const;
    bool isFollowing() const { return followed_.has_value(); }

    QRectF gate() const;
    std::optional<EntityIndex> gatedCameraIn(const DrawList& list) const;
    /// Whether a picture is to be seen through the sky and the ground.
    bool hasBackground() const { return sceneView_ && gateAspect_ && !sceneView_->lens.background.empty(); }

    QSizeF size() const { return {size_.x, size_.y}; }
    void setSize(QSizeF size);
    QQuaternion rotation() const;
    bool isOrthographic() const { return view().lens.projection == Projection::Orthographic; }
    /// How far ahead the things of interest are.
    double focusDistance() const { return orbit_.distance; }

    /// Looks through the scene's camera, or at all of it if it has none. With `follows` it keeps to a camera that
    /// moves.
    void goHome(const DrawList& list, bool follows);
    /// Keeps up with the camera that it follows, if any.
    void track(const DrawList& list);
    void frame(const Extent& extent);
    /// Until the user moves. It shows a little more than the camera's frame.
    void lookThrough(const DrawList& list, const std::string& camera);
    /// Keeps an entity, or one of its members, in the middle until the user pans.
    void follow(const DrawList& list, const std::string& entity, std::optional<std::uint32_t> member);
    void stopFollowing();
    /// The three flat views last until the user orbits.
    Q_INVOKABLE void lookFrom(covey::ViewCamera::Side side);
    /// Where a direction of the world points for an eye that is turned so: right, up, and toward the eye.
    Q_INVOKABLE static QVector3D seen(QQuaternion eye, QVector3D direction) {
        return eye.inverted().rotatedVector(direction);
    }

    // Drags are in pixels.
    Q_INVOKABLE void turn(QPointF drag);
    Q_INVOKABLE void pan(QPointF drag);
    Q_INVOKABLE void zoom(double factor);

signals:
    void changed();

private:
    void moveOrbit(const std::function<void()>& move);

    Orbit orbit_;
    std::string through_;  ///< The camera that `sceneView_` is of; empty for the scene's first.
    std::optional<std::pair<std::string, std::optional<std::uint32_t>>> followed_;
    bool isSideView_ = false;
    Vec2 size_{1280, 720};
    std::optional<View> sceneView_;    ///< While it follows the scene's camera.
    std::optional<float> gateAspect_;  ///< If that view has a gate.
    std::optional<Extent> framed_;     ///< Until the user moves, this stays in view as the size changes.
};

}  // namespace covey
