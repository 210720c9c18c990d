#include "core/drawing/visibility.h"

namespace covey {

Visibility::Visibility(const View& view, std::span<const ShownLight> lights, const Settings& settings) {
    constexpr float widening = 1.25F;
    const Vec2 half = view.size / view.size.y * view.heightAt(1) * (widening / 2);
    const bool isFlat = view.lens.projection == Projection::Orthographic;
    const auto sideOf = [&](Vec3 inward, Vec3 point) {
        Side side{
            .inward = inward, .level = -glm::dot(inward, point), .floored = settings.ground && view.eye.origin.y > 0};
        for (const ShownLight& light : lights) {
            if (!light.sample.light.shadows) continue;
            if (!light.isDirectional()) {
                side.lampLevel = std::min(side.lampLevel, glm::dot(inward, light.sample.eye.origin) + side.level);
                continue;
            }
            // A soft light's shadow spreads.
            const Vec3 travel = -light.sample.eye.z;
            const float rate = glm::dot(inward, travel) + light.spread();
            if (rate <= 0) continue;
            side.endlessReach = everywhere;
            const float fall = -travel.y - light.spread();
            side.floored = side.floored && fall > 0;
            side.inwardPerHeight = std::max(side.inwardPerHeight, rate / std::max(fall, 1e-6F));
        }
        return side;
    };
    const auto addFrustum = [&](const AffineTransform& eye) {
        const auto along = [&](Vec3 axis, float reach) {
            return isFlat ? sideOf(-axis, eye.origin + axis * reach)
                          : sideOf(glm::normalize(-axis - eye.z * reach), eye.origin);
        };
        // A flat view also shows what is behind its eye.
        const Side ahead = isFlat ? along(eye.x, half.x) : sideOf(-eye.z, eye.origin);
        frusta_.push_back(
            {along(eye.x, half.x), along(-eye.x, half.x), along(eye.y, half.y), along(-eye.y, half.y), ahead});
    };
    addFrustum(view.eye);
    if (!settings.ground || settings.groundType != GroundType::Water) return;
    constexpr Vec3 flip(1, -1, 1);
    addFrustum({view.eye.x * flip, view.eye.y * flip, view.eye.z * flip, view.eye.origin * flip});
}

}  // namespace covey
