#pragma once

#include <array>

#include <QtQml/qqmlregistration.h>
#include <QColor>
#include <QObject>
#include <QQuaternion>
#include <QVector3D>

#include "core/scene/components/light.h"

namespace covey {

struct DrawList;

/// One of the scene's lights, or a spare place for one.
class RenderLight : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The scenery owns them.")
    Q_PROPERTY(int type MEMBER type NOTIFY changed)
    Q_PROPERTY(QVector3D position MEMBER position NOTIFY changed)
    Q_PROPERTY(QQuaternion rotation MEMBER rotation NOTIFY changed)
    Q_PROPERTY(QColor color MEMBER color NOTIFY changed)
    Q_PROPERTY(double intensity MEMBER intensity NOTIFY changed)
    Q_PROPERTY(double range MEMBER range NOTIFY changed)
    Q_PROPERTY(double coneAngle MEMBER coneAngle NOTIFY changed)

public:
    enum Type : int { Directional, Point, Spot };
    Q_ENUM(Type)

    int type = Directional;
    QVector3D position;
    QQuaternion rotation;
    QColor color;
    double intensity = 0;
    double range = 1;
    double coneAngle = 0;

signals:
    void changed();
};

/// The sky, the ground and the lights of the scene that is shown.
class Scenery : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The render bridge owns it.")
    Q_PROPERTY(QColor skyColor MEMBER skyColor_ NOTIFY changed)
    Q_PROPERTY(QColor horizonColor MEMBER horizonColor_ NOTIFY changed)
    Q_PROPERTY(QColor groundColor MEMBER groundColor_ NOTIFY changed)
    Q_PROPERTY(bool hasGround MEMBER hasGround_ NOTIFY changed)
    Q_PROPERTY(int lightCount MEMBER lightCount_ NOTIFY changed)

public:
    Scenery();

    void show(const DrawList& list);
    Q_INVOKABLE covey::RenderLight* light(int index) { return &lights_.at(index); }

signals:
    void changed();

private:
    QColor skyColor_;
    QColor horizonColor_;
    QColor groundColor_;
    bool hasGround_ = false;
    int lightCount_ = 0;
    std::array<RenderLight, maxLights> lights_;
};

}  // namespace covey
