#include "core/edit/handles/emitter_handles.h"

#include <glm/trigonometric.hpp>

#include "core/base/math/trig.h"
#include "core/edit/new_entities.h"

namespace covey {
namespace {

constexpr float conePixels = 110;

struct EmissionCone {
    EmissionCone(const PlacedEmitter& placed, const AffineTransform& placement, const View& view)
        : tip(placement.origin),
          axis(unitOr(placement.vector(placed.direction), worldUp)),
          side(unitOr(glm::cross(placed.emitter->flat ? placement.vector(placed.axis) : view.eye.z, axis),
                      anyPerpendicular(axis))),
          length(conePixels * view.metersPerPixel(tip)) {}

    Vec3 pointAt(float degrees, float share = 1) const {
        const SinCos turn = sinCosDegrees(degrees);
        return tip + (axis * turn.cos + side * turn.sin) * (length * share);
    }

    Vec3 tip;
    Vec3 axis;
    Vec3 side;  ///< In its fan or, if it has none, across the picture.
    float length;
};

double inCentimeters(float meters) { return std::round(std::max(meters, 0.F) * 100.0) / 100; }

/// In the emitter's own axes: the line from the middle that its radius is measured along.
Vec3 spokeOf(const PlacedEmitter& placed, const AffineTransform& placement, const View& view) {
    const Vec3 right = unitOr(placement.inverse().vector(view.eye.x), {1, 0, 0});
    if (placed.emitter->shape == EmitterShape::Sphere) return right;
    const Vec3 normal = placed.emitter->shape == EmitterShape::Ring ? placed.axis : placed.direction;
    return unitOr(across(right, normal), anyPerpendicular(normal));
}

void addShapeHandles(const PlacedEmitter& placed, const AffineTransform& placement, const View& view,
                     std::vector<FieldHandle>& handles) {
    const Emitter& emitter = *placed.emitter;
    const AffineTransform toLocal = placement.inverse();
    const auto add = [&](Vec3 spoke, float distance, std::string_view key,
                         const std::function<Value(float)>& valueFor) {
        handles.push_back({placement.point(spoke * distance), key, unitOr(placement.vector(spoke), worldUp),
                           [=](Vec3 to) { return valueFor(glm::dot(toLocal.point(to), spoke)); }});
    };
    for (int axis = 0; emitter.shape == EmitterShape::Box && axis < 3; ++axis) {
        Vec3 spoke(0);
        spoke[axis] = 1;
        add(spoke, emitter.boxSize[axis] / 2, "boxSize", [=, size = emitter.boxSize](float half) {
            Value::Array sizes{size.x, size.y, size.z};
            sizes[axis] = inCentimeters(2 * half);
            return sizes;
        });
    }
    if (emitter.shape == EmitterShape::Point || emitter.shape == EmitterShape::Box) return;
    const Vec3 spoke = spokeOf(placed, placement, view);
    const Range radius = emitter.radius;
    add(spoke, radius.most, "radius", [=](float most) {
        // A thin ring or shell stays thin.
        const bool isPushed = radius.least == radius.most || radius.least > inCentimeters(most);
        return Value::Array{isPushed ? Value(inCentimeters(most)) : Value(radius.least), inCentimeters(most)};
    });
    if (radius.least > 0)
        add(-spoke, radius.least, "radius", [=](float least) {
            return Value::Array{inCentimeters(least) < radius.most ? Value(inCentimeters(least)) : Value(radius.most),
                                radius.most};
        });
}

void drawRound(const PlacedEmitter& placed, const AffineTransform& placement, float radius, DebugLines& debugLines) {
    const Emitter& emitter = *placed.emitter;
    if (emitter.shape == EmitterShape::Sphere) {
        debugLines.ball(placement * AffineTransform::from({}, {}, Vec3(radius)));
        return;
    }
    const bool isRing = emitter.shape == EmitterShape::Ring;
    const Vec3 u = isRing ? placed.middleOfArc() : anyPerpendicular(placed.direction);
    const Vec3 v = glm::cross(isRing ? placed.axis : placed.direction, u);
    debugLines.arc(placement.origin, placement.vector(u * radius), placement.vector(v * radius),
                   isRing ? emitter.arc : 360);
}

}  // namespace

std::vector<FieldHandle> emitterHandles(const PlacedEmitter& placed, const AffineTransform& placement,
                                        const View& view) {
    const AffineTransform toLocal = placement.inverse();
    if (!std::isfinite(toLocal.meanScale()) || view.depthOf(placement.origin) <= 0) return {};
    const EmissionCone cone(placed, placement, view);
    std::vector<FieldHandle> handles;
    addShapeHandles(placed, placement, view, handles);
    handles.push_back({cone.pointAt(0, 1.25F), "direction", std::nullopt,
                       [=, normal = placed.emitter->flat ? placed.axis : Vec3(0)](Vec3 to) {
                           return rounded(unitOr(across(toLocal.point(to), normal), worldUp));
                       }});
    handles.push_back({cone.pointAt(placed.emitter->spread / 2), "spread", std::nullopt, [=](Vec3 to) {
                           const float half =
                               std::atan2(glm::dot(to - cone.tip, cone.side), glm::dot(to - cone.tip, cone.axis));
                           return Value(std::round(2 * std::abs(glm::degrees(half))));
                       }});
    return handles;
}

void drawEmitter(const PlacedEmitter& placed, const AffineTransform& placement, const View& view,
                 DebugLines& debugLines) {
    const Emitter& emitter = *placed.emitter;
    debugLines.pen(LineStyle::Volume);
    if (emitter.shape == EmitterShape::Box) {
        debugLines.box(placement * AffineTransform::from({}, {}, emitter.boxSize / 2.F));
    } else if (emitter.shape != EmitterShape::Point) {
        drawRound(placed, placement, emitter.radius.most, debugLines);
        drawRound(placed, placement, emitter.radius.least, debugLines.pen(LineStyle::Faint));
    }
    if (view.depthOf(placement.origin) <= 0) return;
    const EmissionCone cone(placed, placement, view);
    debugLines.pen(LineStyle::Volume).arc(cone.tip, cone.axis * cone.length, cone.side * cone.length, emitter.spread);
    for (const float side : {-0.5F, 0.5F}) debugLines.line(cone.tip, cone.pointAt(emitter.spread * side));
    if (!emitter.flat && emitter.spread < 360)
        debugLines.pen(LineStyle::Faint).cone(cone.tip, cone.axis, emitter.spread, cone.length);
    debugLines.pen(LineStyle::Faint).line(cone.tip, cone.pointAt(0, 1.25F));
    for (const FieldHandle& handle : emitterHandles(placed, placement, view)) debugLines.handle(handle.position);
}

}  // namespace covey
