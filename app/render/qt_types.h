#pragma once

#include <QByteArray>
#include <QColor>
#include <QPointF>
#include <QQuaternion>
#include <QVector3D>
#include <span>
#include <vector>

#include "core/base/color.h"
#include "core/base/math/affine_transform.h"

namespace covey {

inline QVector3D toQt(Vec3 v) { return {v.x, v.y, v.z}; }
inline QColor toQt(const Color& color) { return QColor::fromRgbF(color.r, color.g, color.b, color.a); }
inline Vec2 fromQt(QPointF point) { return {point.x(), point.y()}; }
inline Color fromQt(const QColor& color) { return {color.redF(), color.greenF(), color.blueF(), color.alphaF()}; }

/// Of a rigid placement.
inline QQuaternion rotationOf(const AffineTransform& placement) {
    return QQuaternion::fromAxes(toQt(placement.x), toQt(placement.y), toQt(placement.z));
}

template <class T>
QByteArray bytesOf(const std::vector<T>& items) {
    return QByteArrayView(std::as_bytes(std::span(items))).toByteArray();
}

}  // namespace covey
