#pragma once

#include <QByteArray>
#include <QColor>
#include <QMatrix4x4>
#include <QPointF>
#include <QQuaternion>
#include <QVector3D>
#include <span>

#include <glm/mat4x4.hpp>

#include "core/base/color.h"
#include "core/base/math/affine_transform.h"
#include "core/drawing/instance_row.h"

namespace covey {

inline QVector3D toQt(Vec3 v) { return {v.x, v.y, v.z}; }
inline QColor toQt(const Color& color) { return QColor::fromRgbF(color.r, color.g, color.b, color.a); }
inline QMatrix4x4 toQt(const glm::mat4& matrix) { return QMatrix4x4(&matrix[0].x).transposed(); }
inline Vec2 fromQt(QPointF point) { return {point.x(), point.y()}; }
inline Color fromQt(const QColor& color) { return {color.redF(), color.greenF(), color.blueF(), color.alphaF()}; }

/// Of a rigid placement.
inline QQuaternion rotationOf(const AffineTransform& placement) {
    return QQuaternion::fromAxes(toQt(placement.x), toQt(placement.y), toQt(placement.z));
}

inline void appendRow(QByteArray& rows, const InstanceRow& row) {
    rows.append(QByteArrayView(std::as_bytes(std::span(&row, 1))));
}

template <class Items>
QByteArray bytesOf(const Items& items) {
    return QByteArrayView(std::as_bytes(std::span(items))).toByteArray();
}

}  // namespace covey
